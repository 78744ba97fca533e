from django.db import models
from django.db.models import Q

from campaigns.core.models import Tracked
from campaigns.schedule.models import GameNight
from characters.rolldown.sheet.models import Actor

from .rules import Stage


class Arc(Tracked):
    class State(models.TextChoices):
        OPEN = "open"
        TOLD = "told", "Waits for the GM's verdict"
        SUCCEEDED = "succeeded"
        FAILED = "failed"
        ABANDONED = "abandoned"

    actor = models.ForeignKey(Actor, models.CASCADE, related_name="arcs")
    title = models.CharField("theme", max_length=80)
    climax = models.CharField("expected climax", max_length=80, blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    # A completed arc opens one capstone or one new relationship (XP-8, R35).
    opened = models.CharField(max_length=80, blank=True)

    seen_by = "actor__audience"
    topic = "arcs"

    class Meta(Tracked.Meta):
        constraints = [
            models.CheckConstraint(
                condition=Q(opened="") | Q(state__in=["succeeded", "failed"]),
                name="only_completed_arcs_open_things",
            )
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def unspent(self) -> bool:
        return self.state in COMPLETED and not self.opened

    @property
    def step(self) -> "ArcStep | None":
        """The one that is being played."""
        return next((step for step in self.steps.all() if not step.done), None)


COMPLETED = (Arc.State.SUCCEEDED, Arc.State.FAILED)
UNSPENT = Q(state__in=COMPLETED, opened="")


class ArcStep(Tracked):
    """An arc's steps are taken in the order that they were written."""

    arc = models.ForeignKey(Arc, models.CASCADE, related_name="steps")
    text = models.CharField("step", max_length=80)
    stage = models.CharField(
        max_length=10, choices=[(s.value, s.title()) for s in Stage], default=Stage.MIDDLE.value
    )
    done = models.BooleanField(default=False)

    seen_by = "arc__actor__audience"
    topic = "arcs"

    def __str__(self) -> str:
        return self.text


class XpEntry(Tracked):
    """One line of an actor's XP history. The lines add up to `Actor.xp`."""

    actor = models.ForeignKey(Actor, models.CASCADE, related_name="xp_entries")
    amount = models.IntegerField()
    balance = models.PositiveIntegerField()
    reason = models.CharField(max_length=300)
    at = models.DateTimeField()
    # Set on the one award for a shaken relationship that each game night allows (XP-4).
    shaken_on = models.ForeignKey(GameNight, models.CASCADE, null=True, related_name="+")

    seen_by = "actor__audience"
    topic = "pools"

    class Meta(Tracked.Meta):
        verbose_name = "XP entry"
        verbose_name_plural = "XP entries"
        constraints = [
            models.UniqueConstraint(fields=["actor", "shaken_on"], name="shaken_once_a_night")
        ]

    def __str__(self) -> str:
        return f"{self.amount:+} XP: {self.reason}"


class Botch(Tracked):
    """Waits for the GM to say whether it moved the story (XP-3), and is then archived."""

    actor = models.ForeignKey(Actor, models.CASCADE, related_name="+")
    intent = models.CharField(max_length=200, blank=True)

    seen_by = "actor__audience"
    topic = "botches"

    def __str__(self) -> str:
        return f"{self.actor}'s botch"
