from functools import cached_property

import msgspec
from django.db import models
from django.db.models import Q

from campaigns.clocks.models import Clock
from campaigns.core.models import Tracked
from campaigns.core.visibility import EVERYONE
from characters.rolldown.sheet.models import Actor

from . import rules


class Difficulty(Tracked):
    """The scene's target and minimum, so that no roll waits for the GM (DICE-2)."""

    target = models.PositiveSmallIntegerField(default=7)
    minimum = models.PositiveSmallIntegerField(default=0)

    seen_by = EVERYONE
    topic = "checks"

    class Meta(Tracked.Meta):
        constraints = [
            models.UniqueConstraint(fields=["room"], name="one_difficulty"),
            models.CheckConstraint(condition=Q(target__gte=1), name="target_above_zero"),
        ]

    def __str__(self) -> str:
        return "the difficulty"

    @property
    def name(self) -> str:
        return rules.TARGETS.get(self.target, "")


class Check(Tracked):
    class State(models.TextChoices):
        ROLLED = "rolled"
        SETTLED = "settled"

    actor = models.ForeignKey(Actor, models.CASCADE, related_name="checks")
    intent = models.CharField(max_length=200, blank=True)
    clock = models.ForeignKey(Clock, models.SET_NULL, null=True, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.ROLLED)
    target = models.PositiveSmallIntegerField()
    minimum = models.PositiveSmallIntegerField()
    throws = models.JSONField()

    seen_by = "actor__audience"
    topic = "checks"

    class Meta(Tracked.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["actor"], condition=~Q(state="settled"), name="one_open_check"
            )
        ]

    def __str__(self) -> str:
        return f"a check by {self.actor}"

    @cached_property
    def result(self) -> rules.Result:
        throws = msgspec.convert(self.throws, list[rules.Throw])
        return rules.read(throws, self.target, self.minimum)
