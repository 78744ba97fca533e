from functools import cached_property
from typing import Any

import msgspec
from django.db import models
from django.db.models import Q

from campaigns.core.models import Tracked
from campaigns.core.models.base import new_key
from characters.reforged import game as reforged
from characters.rolldown import game as rolldown

from .rules import ledger, turns
from .rules.futures import MOST_TURNS, RUNS, Future, Tally

FUTURES: dict[str, Future[Any]] = {rolldown.KEY: turns.FUTURE, reforged.KEY: ledger.FUTURE}


class Forecast(Tracked):
    """A campaign has two at most: of the world as it stood, and a trial with `changes`."""

    is_trial = models.BooleanField(default=False)
    changes = models.JSONField(default=list, blank=True)  # In words.
    turns = models.PositiveSmallIntegerField()
    seed = models.CharField(max_length=12, default=new_key)
    frozen = models.JSONField()
    counted = models.JSONField(default=dict, blank=True)

    topic = "forecasts"

    class Meta(Tracked.Meta):
        constraints = [
            models.UniqueConstraint(fields=["room", "is_trial"], name="one_forecast_and_one_trial"),
            models.CheckConstraint(condition=Q(turns__range=(1, MOST_TURNS)), name="forecast_span"),
        ]

    def __str__(self) -> str:
        return "the trial" if self.is_trial else "the forecast"

    @cached_property
    def future(self) -> Future[Any]:
        return FUTURES[self.room.game]

    @cached_property
    def world(self) -> Any:
        return msgspec.convert(self.frozen, self.future.world)

    @property
    def tally(self) -> Tally:
        return msgspec.convert(self.counted, Tally)

    @property
    def is_finished(self) -> bool:
        return self.tally.runs >= RUNS
