"""Spending XP on stats, skills and relationships."""

from typing import Any, cast

from django.db.models import Q

from campaigns.core.context import Context
from campaigns.core.editing import save_checked
from campaigns.core.forms import Chips, Line, Pick
from campaigns.core.models import Seat
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.schedule.models import UNDER_WAY, GameNight
from characters.party.commands import require_control
from characters.rolldown import game
from characters.rolldown.advancement import ledger, rules
from characters.rolldown.advancement.facts import XpSpent
from characters.rolldown.advancement.models import UNSPENT, Arc
from characters.rolldown.rest.models import Camper
from characters.rolldown.sheet.commands import give
from characters.rolldown.sheet.forms import SheetForm
from characters.rolldown.sheet.models import Actor, Pool
from characters.rolldown.sheet.rules import Kind

NEW_SKILL = "new"


def require_window(seat: Seat, actor: Actor, kind: Kind) -> None:
    camper = Camper.visible_to(seat).filter(actor=actor, at_ease=True).last()
    rules.require_window(
        kind,
        in_session=GameNight.visible_to(seat).filter(UNDER_WAY).exists(),
        resting=camper is not None,
        training=camper is not None and camper.training,
    )


class PurchaseForm(SheetForm):
    template_name = "rolldown/forms/purchase.html"
    submit = "Advance"
    new_skill_price = rules.NEW_SKILL

    choice = Chips(
        error_messages=dict.fromkeys(["required", "invalid_choice"], "Choose an advance.")
    )
    skill = Line("The new skill", 60, "Lockpicking", required=False)
    arc = Pick(Arc, UNSPENT, label="The arc behind a capstone", empty_label="None")
    why = Line("How did it come about?", 120, "Weeks of sparring at dawn", required=False)

    def prepare(self) -> None:
        pools = Pool.visible_to(self.seat).filter(actor=self.owner, kind__in=rules.TRACKS)
        self.shelves = [
            (pool, [rules.offer(pool.source, advance, pool.uses) for advance in rules.Advance])
            for pool in sorted(pools, key=lambda pool: list(Kind).index(Kind(pool.kind)))
        ]
        self.offers = {offer.key: offer for _, offers in self.shelves for offer in offers}
        keys = [*self.offers, NEW_SKILL]
        cast(Chips, self.fields["choice"]).choices = [(key, key) for key in keys]
        self.narrow("arc", Q(actor=self.owner))
        self.initial["arc"] = self.choices("arc").first()

    def closed(self) -> str:
        """Why not everything can be bought just now, to say before anyone chooses."""
        try:
            if self.owner:
                require_window(self.seat, self.owner, Kind.SKILL)
        except Refused as refusal:
            return str(refusal)
        return ""

    def arguments(self) -> dict[str, Any]:
        data = dict(self.cleaned_data)
        return {"offer": self.offers.get(data.pop("choice")), **data}


@command("Spend XP", PurchaseForm, game.playing)
def xp_spend(
    ctx: Context, *, actor: Actor, offer: rules.Offer | None, skill: str, arc: Arc | None, why: str
) -> None:
    require_control(ctx.seat, actor.record)
    price = offer.price if offer else rules.NEW_SKILL
    if price:  # What was earned by use needs no time set aside.
        with ctx.overridable(actor.audience):
            require_window(ctx.seat, actor, offer.after.kind if offer else Kind.SKILL)
    bought = _advance(ctx, actor, offer, arc) if offer else _learn(actor, skill)
    bought += "" if price else ", earned by use"
    paid = ledger.charge(ctx, actor, price, f"{bought}. {why}" if why else bought)
    ctx.announce(XpSpent(str(actor), bought, paid, why), actor.audience)


def _learn(actor: Actor, name: str) -> str:
    if not name:
        raise Refused("Name the new skill.")
    known = (source.name.casefold() for source in actor.sources if source.kind == Kind.SKILL)
    if name.casefold() in known:
        raise Refused(f"{actor} knows {name} already. Advance it instead.")
    give(actor, Kind.SKILL, name, (1, 4))
    return f"{name} 1d4, a new skill"


def _advance(ctx: Context, actor: Actor, offer: rules.Offer, arc: Arc | None) -> str:
    pool, after = actor.pools.get(key=offer.after.key), offer.after
    with ctx.overridable(actor.audience):
        if offer.limit:
            raise Refused(offer.limit)
        if offer.capstone and arc is None:
            raise Refused(f"{pool} {after.best} is a capstone, which takes a completed arc.")
    if offer.capstone and arc:
        arc.opened = f"{pool} {after.best}"
        arc.save()
    before = pool.source.best
    pool.count, pool.size, pool.maximum = after.count, after.size, after.maximum
    save_checked(pool)
    return f"{pool} {before} → {after.best}"
