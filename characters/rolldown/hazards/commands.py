from typing import Any

from django import forms
from django.db.models import Q

from campaigns.core.context import Context, subscribe
from campaigns.core.editing import edit
from campaigns.core.forms import Chips, CommandForm, EditForm, Number, Picks, Ref, about
from campaigns.core.runner import command
from campaigns.core.visibility import EVERYONE
from campaigns.schedule.days import days_pass
from characters.party.commands import character_retire
from characters.party.facts import CharacterReturned
from characters.rolldown import game
from characters.rolldown.compendium.commands.deaths import death_record
from characters.rolldown.compendium.forms import PickEntry
from characters.rolldown.sheet.models import IN_PARTY, SIZES, Actor
from characters.rolldown.sheet.rules import WORST
from dice.steps import LADDER, steps_between

from . import growth
from .facts import FateRuled, NeedMet, PartyExposed, PeriodPassed
from .models import BY_THE_CLOCK, PERIODS, Exposure, Hazard
from .rules import ROUNDS, Period

# TRV-12.
SEVERITIES: dict[str, tuple[str, dict[str, object]]] = {
    "": ("As usual", {}),
    "minor": ("Minor: hourly", {"recovery": Period.HOUR, "untreated": False}),
    "moderate": ("Moderate: daily", {"recovery": Period.DAY, "untreated": False}),
    "severe": ("Severe: once treated", {"recovery": Period.DAY, "untreated": True}),
}
FATES = {"dies": "dies", "maimed": "is incapacitated for good", "holds": "holds on, for now"}


class ExposeForm(CommandForm):
    intro = "It gives a debuff that ignores its 1s, and grows until the need is met."
    submit = "Expose them"

    hazard = PickEntry(Hazard, label="What threatens them?")
    actors = Picks(Actor, IN_PARTY, label="Who?", error_messages={"required": "Tick someone."})
    severity = Chips(
        label="Afterwards it eases",
        choices=[(key, label) for key, (label, _) in SEVERITIES.items()],
        initial="",
        required=False,
    )

    def prepare(self) -> None:
        self.initial["actors"] = list(Actor.in_play(self.seat))


@command("A hazard", ExposeForm, game.gm)
def hazard_expose(ctx: Context, *, hazard: Hazard, actors: list[Actor], severity: str) -> None:
    """TRV-10 to TRV-13."""
    ctx.announce(PartyExposed([str(actor) for actor in actors], hazard.name), EVERYONE)
    for actor in actors:
        growth.expose(ctx, actor, hazard, **SEVERITIES[severity][1])


class PeriodForm(CommandForm):
    period = Chips(choices=PERIODS, coerce=Period)


@command("Let time pass", PeriodForm, game.gm)
def hazards_run(ctx: Context, *, period: Period) -> None:
    if period == Period.DAY:
        days_pass(ctx, 1)
    else:
        ctx.announce(PeriodPassed(period), EVERYONE)
        growth.time_passes(ctx, ROUNDS[period])


AWAITING_HELP = BY_THE_CLOCK & (Q(unmet=True) | Q(untreated=True))


@command("Meet a need", about(exposure=Ref(Exposure, AWAITING_HELP)), game.gm)
def exposure_relieve(ctx: Context, *, exposure: Exposure) -> None:
    """R44: the first step comes off at once. A severe case takes treatment as well as escape."""
    treated = not exposure.unmet
    exposure.unmet, exposure.untreated = False, exposure.untreated and not treated
    ctx.announce(NeedMet(str(exposure.actor), exposure.name, treated), exposure.readers)
    growth.shift(ctx, exposure, 0 if exposure.untreated else -1)


@command("Cure it", about(exposure=Exposure), game.gm)
def exposure_cure(ctx: Context, *, exposure: Exposure) -> None:
    exposure.unmet = False
    growth.shift(ctx, exposure, -len(LADDER))


@subscribe(CharacterReturned, game.KEY)
def _come_back_whole(ctx: Context, fact: CharacterReturned) -> None:
    """Or else someone raised from drowning would drown again in a round."""
    for exposure in growth.exposures(ctx.seat).filter(actor__record__key=fact.character):
        exposure_cure(ctx, exposure=exposure)


class ExposureForm(EditForm):
    removal = "exposure_cure"
    removal_label = "Cure it"

    exposure = Ref(Exposure)
    size = Chips(
        label="Debuff",
        choices=[(0, "None"), *(each for each in SIZES[1:] if each[0] <= WORST)],
        coerce=int,
    )
    unmet = forms.BooleanField(label="The need is unmet, so a top face grows it", required=False)
    period = Chips(label="Grows every", choices=PERIODS)
    recovery = Chips(label="Eases every", choices=PERIODS)
    untreated = forms.BooleanField(label="Eases only once treated", required=False)
    onset = Number("Target to hold out", 2, 30, required=False)

    def prepare(self) -> None:
        if exposure := self.subject("exposure"):
            self.intro = f"{exposure}."
            for name in ("period", "recovery", "untreated", "onset") if exposure.need else ():
                del self.fields[name]


@command("Change a hazard", ExposureForm, game.gm)
def exposure_edit(ctx: Context, *, exposure: Exposure, changes: dict[str, Any]) -> None:
    now = min(exposure.size, WORST)
    size = changes.pop("size", now)
    edit(ctx, exposure, changes)
    growth.shift(ctx, exposure, steps_between(0, size) - steps_between(0, now))


class FateForm(CommandForm):
    exposure = Ref(Exposure, Q(doomed=True, actor__record__archived=False))
    fate = Chips(choices=FATES.items())


@command("Rule on a life", FateForm, game.gm)
def exposure_judge(ctx: Context, *, exposure: Exposure, fate: str) -> None:
    """TRV-3, R44."""
    exposure.doomed = False
    exposure.save()
    ctx.announce(FateRuled(str(exposure.actor), exposure.name, FATES[fate]), exposure.readers)
    if fate == "dies":
        death_record(ctx, actor=exposure.actor)
    elif fate == "maimed":
        character_retire(ctx, character=exposure.actor.record.as_character)
