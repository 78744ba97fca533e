"""Spending a faction's XP (FAC-13). None of it takes an action (R61)."""

from typing import Any, cast

from django.db.models import Q

from campaigns.core.context import Context
from campaigns.core.editing import save_checked
from campaigns.core.forms import Chips, Line, Pick
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from characters.rolldown import game
from characters.rolldown.advancement import ledger
from characters.rolldown.advancement.facts import XpSpent
from characters.rolldown.advancement.rules import Advance, Offer, offer
from factions.holdings import rules
from factions.holdings.forms import ResourceFields, with_dice
from factions.holdings.models import Holding
from factions.holdings.rules import Sort
from factions.holdings.upkeep import hold, step_resource
from factions.leaders.appointing import appoint, stat_block
from factions.loans.commands import FREE_TO_LEND
from factions.roster.commands import introduce
from factions.roster.forms import FactionForm, LeadersForm, OtherFaction, Switch
from factions.roster.models import Faction
from factions.ties.forms import WhomForm
from factions.ties.models import Tie
from factions.ties.relating import tie_to
from factions.ties.rules import Stance

FIRST_DICE = (1, 4)


def _pay(ctx: Context, faction: Faction, price: int, bought: str) -> None:
    paid = price and ledger.charge(ctx, faction.actor, price, bought)
    ctx.announce(XpSpent(faction.name, bought, paid, ""), faction.insiders, topics=[faction.topic])


class AdvanceForm(LeadersForm):
    template_name = "factions/forms/advance.html"
    submit = "Buy it"

    choice = Chips(error_messages=dict.fromkeys(["required", "invalid_choice"], "Choose one."))

    def prepare(self) -> None:
        super().prepare()
        parts = (model.visible_to(self.seat).filter(faction=self.owner) for model in (Holding, Tie))
        sources = [part.pool.source for rows in parts for part in rows]
        self.shelves = [
            (source, [offer(source, way, track=rules.GROWTH[source.kind]) for way in Advance])
            for source in sources
        ]
        self.offers = {each.key: each for _, offers in self.shelves for each in offers}
        cast(Chips, self.fields["choice"]).choices = [(key, key) for key in self.offers]

    def arguments(self) -> dict[str, Any]:
        return {"faction": self.owner, "offer": self.offers[self.cleaned_data["choice"]]}


@command("Buy more or better dice", AdvanceForm, game.playing)
def faction_advance(ctx: Context, *, faction: Faction, offer: Offer) -> None:
    with ctx.overridable(faction.insiders):
        if offer.limit:
            raise Refused(offer.limit)
    pool, after = faction.actor.pools.get(key=offer.after.key), offer.after
    _pay(ctx, faction, offer.price, f"{pool} {pool.source.best} → {after.best}")
    pool.count, pool.size, pool.maximum = after.count, after.size, after.maximum
    save_checked(pool)


class ResourceForm(LeadersForm, ResourceFields):
    intro = "It starts at 1d4."
    submit = f"Buy it for {rules.NEW_RESOURCE} XP"


@command("Buy a resource", ResourceForm, game.playing)
def resource_buy(ctx: Context, *, faction: Faction, name: str, sort: Sort, **nature: Any) -> None:
    _pay(ctx, faction, rules.NEW_RESOURCE, f"{name} 1d4, a new resource")
    hold(faction, name, sort, FIRST_DICE, **nature)


class TieForm(WhomForm):
    intro = "It starts at 1d4."
    submit = f"Buy it for {rules.NEW_RELATIONSHIP} XP"


@command("Buy a relationship", TieForm, game.playing)
def tie_buy(ctx: Context, *, faction: Faction, whom: Faction | str, stance: Stance) -> None:
    if other := tie_to(faction, whom, stance, FIRST_DICE).other:
        introduce(ctx, other, faction.insiders)
    _pay(ctx, faction, rules.NEW_RELATIONSHIP, f"{whom} 1d4, a new relationship")


class PromotionForm(LeadersForm):
    intro = "They get 2d8 in a stat and 2d6 in a skill. The personnel that they leave lose a step."
    submit = f"Promote them for {rules.PROMOTION} XP"

    holding = Pick(Holding, Q(sort=Sort.PERSONNEL) & FREE_TO_LEND, label="From", describe=with_dice)
    name = Line("Name", 80, "Sergeant Wren")
    stat = Line("Best stat", 60, half=True, initial="Presence")
    skill = Line("Best skill", 60, half=True, initial="Command")

    def prepare(self) -> None:
        super().prepare()
        if not self.choices("holding").exists():
            self.intro = "It needs personnel who are at home and not exhausted to promote from."


@command("Promote from within", PromotionForm, game.playing)
def leader_promote(
    ctx: Context, *, faction: Faction, holding: Holding, name: str, stat: str, skill: str
) -> None:
    appoint(ctx, faction, stat_block(name, (stat, (2, 8)), (skill, (2, 6))))
    _pay(ctx, faction, rules.PROMOTION, f"{name}, promoted from {holding}")
    step_resource(ctx, holding, -1)


class IntegrationForm(FactionForm):
    intro = "After negotiation or conquest it serves as a leader, and still takes its own turn."
    submit = "Make it a sub-faction"

    branch = OtherFaction("Which faction?")
    pay = Switch(
        f"Pay {rules.INTEGRATION} XP", initial=True, help_text="Not if it has always been one."
    )


@command("Integrate a sub-faction", IntegrationForm, game.gm)
def leader_integrate(ctx: Context, *, faction: Faction, branch: Faction, pay: bool) -> None:
    appoint(ctx, faction, branch)
    _pay(ctx, faction, rules.INTEGRATION * pay, f"{branch}, as a sub-faction")
