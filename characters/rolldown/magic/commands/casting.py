"""The roll screen for a spell: its targets, its range and, if it is channelled, its clock."""

from typing import Any

from django import forms
from django.db.models import Q

from campaigns.clocks.models import Clock
from campaigns.core.context import Context
from campaigns.core.forms import Chips, Ref
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.core.visibility import EVERYONE
from campaigns.core.words import listed
from characters.party.commands import require_control
from characters.rolldown import game
from characters.rolldown.checks.commands.rolling import check_roll
from characters.rolldown.checks.forms import CheckForm
from characters.rolldown.checks.models import Check
from characters.rolldown.combat import fights
from characters.rolldown.magic import casting
from characters.rolldown.magic.facts import ChannelBegan
from characters.rolldown.magic.forms import Aiming, doublings_field
from characters.rolldown.magic.models import Channel, Known
from characters.rolldown.magic.models.play import LEARNED
from characters.rolldown.magic.rules import channelling
from characters.rolldown.magic.rules.spells import DOUBLING
from characters.rolldown.sheet.models import Actor


class CastForm(Aiming, CheckForm):
    asks_intent = False
    preface = ("segments", "victim", "others")
    preface_template = "rolldown/magic/casting.html"
    preview = "rolldown/magic/odds.html"

    known = Ref(Known, LEARNED)
    counts = forms.BooleanField(label="Under pressure, for mastery", required=False)

    def prepare(self) -> None:
        self.narrow("known", Q(actor=self.subject("actor")))
        self.narrow("call", Q(pk=None))
        self.page: Known | None = self.subject("known")
        block = self.page.block if self.page else None
        self.fields["doublings"] = doublings_field(block)
        if self.page and block:
            self.take_aim(self.page.actor, block)
            self.initial["counts"] = bool(fights.combatant_of(self.seat, self.page.actor))
            if block.channelled:
                self.fields["segments"] = Chips(
                    label="Segments to fill",
                    choices=[(size, size) for size in block.sizes],
                    coerce=int,
                    initial=min(block.sizes, default=None),
                    error_messages={"required": "Choose one. If none is offered, it has no tiers."},
                )
        super().prepare()

    def declared(self, actor: Actor) -> Check | None:
        if (known := self.page) is None:
            return None
        aimed = self.aimed()
        return casting.declare(
            self.seat,
            known,
            known.complexity + DOUBLING * (self.so_far("doublings") or 0),
            intent=(f"{known} on {listed(map(str, aimed))}" if aimed else known.name)[:200],
            pool=known.usual_pool(),
            details={"targets": [each.key for each in aimed], "counts": self.so_far("counts")},
        )

    def clean(self) -> None:
        most = self.page and self.page.block.most_targets
        if most and len(self.aimed()) > most:
            self.add_error("others", f"{self.page} reaches {most} at most.")

    def outlook(self) -> dict[str, Any]:
        outlook, segments = super().outlook(), self.cleaned_data.get("segments")
        if segments and self.page and self.check and "odds" in outlook:
            terms = self.check.target, self.check.minimum, segments
            outlook["finishing"] = channelling.finishing(outlook["hand"], *terms)
            outlook["tier"] = self.page.block.tier(segments)
        return outlook

    def arguments(self) -> dict[str, Any]:
        spell = {"known": self.page, "segments": self.cleaned_data.get("segments", 0)}
        return super().arguments() | spell


@command("Cast a spell", CastForm, game.playing, undoable=False)
def spell_cast(ctx: Context, *, known: Known, check: Check, segments: int, **dice: Any) -> Check:
    caster = known.actor
    require_control(ctx.seat, caster.record)
    if channel := Channel.visible_to(ctx.seat).filter(caster=caster).first():
        raise Refused(f"{caster} is channelling {channel.known}. Finish it, or let it go.")
    fights.spend_major(ctx, caster)
    if segments:  # MAG-9
        check.clock = Clock.objects.create(
            name=known.name, segments=segments, audience=EVERYONE, purpose="channel"
        )
        known.channels.create(
            caster=caster, clock=check.clock, target=check.target, **check.details
        )
        ctx.announce(ChannelBegan(str(caster), known.name, segments), EVERYONE)
    return check_roll(ctx, check=check, **dice)
