from typing import Any

from django import forms

from campaigns.core.context import Context
from campaigns.core.forms import CommandForm, Number, about
from campaigns.core.models import Seat
from campaigns.core.models.base import new_key
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from factions.briefing.procedures import PROCEDURES
from factions.forecast.models import FUTURES, Forecast
from factions.forecast.rules.futures import MOST_TURNS
from factions.forecast.working import refresh, start

MOST_CHANGES = 8


def may_forecast(seat: Seat) -> bool:
    return seat.is_gm and seat.room.game in FUTURES


class AskForm(CommandForm):
    turns = Number("How far ahead", 1, MOST_TURNS, initial=8)


@command("Forecast", AskForm, may_forecast, undoable=False)
def forecast_ask(ctx: Context, *, turns: int) -> None:
    for trial in Forecast.visible_to(ctx.seat).filter(is_trial=True):
        trial.archive()
    world = PROCEDURES[ctx.room.game].freeze(ctx.seat)
    start(ctx, world, is_trial=False, turns=turns, seed=new_key())


@command("Drop the changes", about(trial=Forecast), may_forecast, undoable=False)
def forecast_drop(ctx: Context, *, trial: Forecast) -> None:
    if not trial.is_trial:
        raise Refused("That is the forecast itself. Ask for another to replace it.")
    trial.archive()
    refresh(ctx)


class TrialForm(CommandForm):
    """Its choices come from the forecast's own world, with the changes tried so far."""

    intro = "Only the forecast changes. Your campaign stays as it is."
    submit = "Compare"

    def prepare(self) -> None:
        self.latest = Forecast.visible_to(self.seat).order_by("is_trial").last()
        if self.latest:
            for name, choices in self.offer(self.latest.world).items():
                field: Any = self.fields[name]
                field.choices = choices

    def offer(self, world: Any) -> dict[str, list[Any]]:
        return {}

    def clean(self) -> None:
        if self.latest is None:
            raise forms.ValidationError("Ask for a forecast first, to have something to compare.")
        if len(self.latest.changes) == MOST_CHANGES:
            raise forms.ValidationError(f"A trial holds {MOST_CHANGES} changes. Drop them first.")

    def arguments(self) -> dict[str, Any]:
        return {"latest": self.latest, **self.cleaned_data}


def try_out(ctx: Context, latest: Forecast, world: Any, change: str) -> None:
    changes = [*latest.changes, change]
    start(ctx, world, is_trial=True, turns=latest.turns, seed=latest.seed, changes=changes)
