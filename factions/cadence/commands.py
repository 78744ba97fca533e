from typing import Any

from django import forms
from django.conf import settings
from django.utils.dates import WEEKDAYS

from campaigns.core import permissions
from campaigns.core.context import Context
from campaigns.core.editing import edit
from campaigns.core.forms import Chips, CommandForm, Number
from campaigns.core.models import Seat
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.core.visibility import GM
from campaigns.schedule.days import today
from factions.briefing.facts import DraftAsked
from factions.briefing.procedures import PROCEDURES

from . import turning
from .models import Cadence

NO_TURN_YET = "none"
# A year's skip then owes about as many turns as one briefing holds.
FEWEST_DAYS = 7


def runs_the_world(seat: Seat) -> bool:
    return seat.is_gm and turning.has_world(seat)


def turn_seen(seat: Seat) -> str:
    last = turning.last_turn(seat)
    return last.key if last else NO_TURN_YET


class CadenceForm(CommandForm):
    intro = "Choose any, or none. You can always move the world yourself."
    headings = {"every_days": "By the story's calendar", "weekday": "Weekly, for play by post"}

    after_night = forms.BooleanField(label="After each game night that is played", required=False)
    delay = Number("Hours later", 0, 7 * 24, help_text="0 is as the night ends.")
    every_days = Number(
        "Days between turns", FEWEST_DAYS, 365, required=False, help_text="Empty for never."
    )
    weekday = Chips(
        label="Day",
        choices=[("", "Never"), *((number, name[:3]) for number, name in WEEKDAYS.items())],
        coerce=int,
        empty_value=None,
        required=False,
    )
    at = forms.TimeField(
        label="Time", widget=forms.TimeInput({"type": "time", "data-half": True}, "%H:%M")
    )

    def prepare(self) -> None:
        cadence = Cadence.of(self.seat.room)
        zone = self.seat.room.campaign.time_zone.replace("_", " ")
        self.fields["at"].help_text = f"In {zone} time."
        if settings.ON_LAPTOP:
            del self.fields["delay"]
            self.fields["after_night"].help_text = "At once, as this computer may be shut later."
            self.fields["weekday"].help_text = "Weeks missed while it is shut become one turn."
        for name, field in self.fields.items():
            value = getattr(cadence, name)
            self.initial[name], field.show_hidden_initial = "" if value is None else value, True

    def arguments(self) -> dict[str, Any]:
        """As an `EditForm` does, though there may be no row yet for it to name."""
        return {"changes": {name: self.cleaned_data[name] for name in self.changed_data}}


@command("When the world turns", CadenceForm, runs_the_world)
def cadence_set(ctx: Context, *, changes: dict[str, Any]) -> None:
    cadence = Cadence.of(ctx.room)
    if every_days := changes.get("every_days"):
        # Days that went by under another rule are not owed all at once under this one.
        day = today(ctx.seat)
        floor = day - every_days + 1 if cadence.every_days else day
        cadence.counted_from = max(cadence.counted_from, floor)
    if changes.get("after_night") is False:
        cadence.delayed_night = cadence.delayed_until = None
    edit(ctx, cadence, changes)
    if changes.keys() & {"weekday", "at"}:
        turning.set_weekly(ctx, cadence)


@command("Begin the world's turn", CommandForm, permissions.world, undoable=False)
def turn_fall_due(ctx: Context) -> None:
    cadence = Cadence.of(ctx.room)
    if (title := turning.take_owed(ctx, cadence)) and not ctx.room.campaign.shelved:
        turning.begin(ctx, cadence, title)


class AskForm(CommandForm):
    submit = "Move the world"

    # The last turn when the button was drawn. One that has come since is the one that was wanted.
    after = forms.CharField(widget=forms.HiddenInput, required=False)

    def prepare(self) -> None:
        if not self.is_bound:
            self.initial["after"] = turn_seen(self.seat)


@command("Move the world now", AskForm, runs_the_world, undoable=False)
def draft_ask(ctx: Context, *, after: str) -> None:
    if not (outlook := PROCEDURES[ctx.room.game].outlook(ctx.seat)).moves:
        raise Refused(outlook.text)
    if turning.is_turning(ctx.seat):
        raise Refused("The world is taking its turn already.")
    if after and after != turn_seen(ctx.seat):
        raise Refused("The world has just taken a turn. Read that briefing first.")
    ctx.announce(DraftAsked(), GM)
    cadence = Cadence.of(ctx.room)
    title = turning.take_owed(ctx, cadence, early=True)
    turning.begin(ctx, cadence, title or "Between game nights")
