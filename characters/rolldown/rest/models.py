from django.db import models
from django.db.models import Q

from campaigns.core.models import Tracked
from campaigns.core.visibility import EVERYONE
from characters.rolldown.checks.models import Check
from characters.rolldown.sheet.models import Actor

from .rules import night

UNDER_WAY = Q(over=False)


class LongRest(Tracked):
    site = models.CharField(max_length=10, choices=[(k.value, v) for k, v in night.SITES.items()])
    provided = models.BooleanField("food is provided", default=False)
    watered = models.BooleanField("clean water is at hand", default=True)
    hot = models.BooleanField("hot and dry", default=False)
    # One of a journey's nights, which the log passes over unless something comes of it.
    routine = models.BooleanField(default=False)
    wary = models.BooleanField("every watch rolls to notice", default=False)
    scouting = models.PositiveSmallIntegerField("the die that scouting earns")
    over = models.BooleanField(default=False)

    seen_by = EVERYONE
    topic = "rests"

    class Meta(Tracked.Meta):
        constraints = [
            models.UniqueConstraint(fields=["room"], condition=UNDER_WAY, name="one_camp_at_once")
        ]

    def __str__(self) -> str:
        return "the long rest"

    def present(self) -> "models.QuerySet[Camper]":
        """A character who retires in the night holds nobody up."""
        return self.campers.filter(actor__record__archived=False).select_related("actor__record")

    def awaited(self) -> "models.QuerySet[Camper]":
        """Those with a sheet to fill in, a friend's aid to take, or the evening's work to roll."""
        working = Q(work__archived=False) & ~Q(work__state=Check.State.SETTLED)
        return self.present().filter(Q(ready=False) | Q(aid__gt=0) | working)


class Camper(Tracked):
    """One character's part in a long rest."""

    rest = models.ForeignKey(LongRest, models.CASCADE, related_name="campers")
    actor = models.ForeignKey(Actor, models.CASCADE, related_name="+")
    ready = models.BooleanField("has filled in the sheet", default=False)
    aid = models.PositiveSmallIntegerField("friends' aid still to take", default=0)
    wishes = models.JSONField("keys of the pools for sleep to restore", default=list)
    training = models.BooleanField(default=False)
    resting = models.BooleanField("rests completely", default=False)
    sleepless = models.BooleanField("works instead of sleeping", default=False)
    work = models.ForeignKey(Check, models.SET_NULL, null=True, blank=True, related_name="+")
    # Until their first roll after waking, so that nobody waits while one player spends XP.
    at_ease = models.BooleanField(default=True)

    seen_by = EVERYONE
    topic = "rests"

    class Meta(Tracked.Meta):
        constraints = [models.UniqueConstraint(fields=["rest", "actor"], name="camps_once")]

    def __str__(self) -> str:
        return f"{self.actor}'s long rest"


class Watch(Tracked):
    class State(models.TextChoices):
        TO_COME = "to_come"
        LISTENING = "listening"  # The notice check is out.
        STIRRING = "stirring"  # The GM says what it is.
        FIGHTING = "fighting"
        PASSED = "passed"

    rest = models.ForeignKey(LongRest, models.CASCADE, related_name="watches")
    shift = models.PositiveSmallIntegerField()
    keeper = models.ForeignKey(Actor, models.CASCADE, null=True, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.TO_COME)
    noticed = models.BooleanField(default=False)
    woke = models.BooleanField("woke the party", default=False)

    seen_by = EVERYONE
    topic = "rests"

    class Meta(Tracked.Meta):
        verbose_name_plural = "watches"
        constraints = [models.UniqueConstraint(fields=["rest", "shift"], name="one_watch_a_shift")]

    def __str__(self) -> str:
        return f"the {('first', 'second', 'third', 'last')[self.shift]} watch"


class Omen(Tracked):
    """What the encounter die holds for a watch. Only the GM knows before the time comes."""

    watch = models.OneToOneField(Watch, models.CASCADE, related_name="omen")
    size = models.PositiveSmallIntegerField()
    face = models.PositiveSmallIntegerField()
    event = models.BooleanField()

    topic = "rests"

    def __str__(self) -> str:
        return f"the encounter roll for {self.watch}"


class EncounterDie(Tracked):
    """It wears down from night to night, until the country changes or something happens."""

    maximum = models.PositiveSmallIntegerField()
    size = models.PositiveSmallIntegerField()

    topic = "rests"

    class Meta(Tracked.Meta):
        verbose_name_plural = "encounter dice"
        constraints = [models.UniqueConstraint(fields=["room"], name="one_encounter_die")]

    def __str__(self) -> str:
        return "the encounter die"
