from math import ceil
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q

from campaigns.core.models import Tracked
from campaigns.core.visibility import EVERYONE
from characters.rolldown.compendium.models import Entry
from characters.rolldown.rest.models import LongRest
from characters.rolldown.rest.rules.night import ENCOUNTER_DICE, SITES, Site
from characters.rolldown.sheet.models import Actor

from .rules import PROGRESS, Pace, Water

PACES = {Pace.HALT: "Stay put", Pace.SLOW: "Slow", Pace.NORMAL: "Normal", Pace.FORCED: "Forced"}
WATERS = [
    (Water.CLEAN.value, "Clean streams"),
    (Water.DOUBTFUL.value, "Needs purifying"),
    (Water.NONE.value, "Only what is carried"),
]
COUNTRIES = [
    (Site.SECURE.value, "Safe roads"),
    *((site.value, f"{SITES[site]} · d{die}") for site, die in ENCOUNTER_DICE.items()),
]


class Land(models.Model):
    """What a terrain means for those who cross it. A journey copies it."""

    forage = models.PositiveSmallIntegerField(
        "foraging target", default=9, validators=[MinValueValidator(2), MaxValueValidator(30)]
    )
    water = models.CharField(max_length=10, choices=WATERS, default=Water.NONE.value)
    hot = models.BooleanField("hot and dry", default=False, help_text="Thirst comes on sooner.")
    site = models.CharField("encounters", max_length=10, choices=COUNTRIES, default=Site.WILD.value)

    class Meta:
        abstract = True

    @property
    def land(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in Land._meta.fields}


class Terrain(Land, Entry):  # noqa: DJ008
    class Meta(Entry.Meta):
        pass

    @property
    def summary(self) -> str:
        return f"forage at {self.forage}, {self.get_water_display().lower()}"


class Journey(Land, Tracked):
    """It is archived on arrival, or when it is given up."""

    class Stage(models.TextChoices):
        MORNING = "morning"  # Waiting for the GM to set off.
        ROAD = "road"  # The day's encounter die has run out.
        EVENING = "evening"  # Waiting for the day's checks.
        CAMP = "camp"

    class Sheets(models.TextChoices):
        NOBODY = "nobody"
        WORKERS = "workers", "Those with work in hand"
        EVERYONE = "everyone"

    destination = models.CharField(max_length=60)
    terrain = models.CharField(max_length=60, blank=True)
    distance = models.FloatField("days of distance")
    covered = models.FloatField("days covered", default=0)
    pace = models.CharField(max_length=10, choices=[(k.value, v) for k, v in PACES.items()])
    speed = models.FloatField(default=1)  # VEH-1: as a multiple of walking.
    sheets = models.CharField("long rest sheets", max_length=10, choices=Sheets)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.MORNING)
    day = models.PositiveIntegerField(default=1)
    dated = models.PositiveIntegerField("the day that the calendar has reached", default=1)
    rest = models.ForeignKey(LongRest, models.SET_NULL, null=True, blank=True, related_name="+")
    # Today's luck.
    encounter = models.CharField(max_length=200, blank=True)
    watered = models.BooleanField(default=False)
    spring = models.BooleanField(default=False)  # Until the party moves on from it.
    tainted = models.BooleanField("bad water waits for the GM's ruling", default=False)

    seen_by = EVERYONE
    topic = "journeys"

    class Meta(Tracked.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["room"], condition=Q(archived=False), name="one_journey_at_once"
            ),
            models.CheckConstraint(
                condition=Q(distance__gt=0, covered__gte=0, covered__lte=F("distance")),
                name="journey_within_its_distance",
                violation_error_message="The party cannot have covered more than the distance.",
            ),
            models.CheckConstraint(condition=Q(speed__gt=0), name="journey_speed_above_zero"),
        ]

    def __str__(self) -> str:
        return f"the journey to {self.destination}"

    def get_distance_display(self) -> str:
        return f"{self.distance:g}"

    def get_covered_display(self) -> str:
        return f"{self.covered:g}"

    def get_speed_display(self) -> str:
        return f"×{self.speed:g}"

    def party(self) -> "models.QuerySet[Traveller]":
        going = self.travellers.filter(archived=False, actor__record__archived=False)
        return going.select_related("actor__record")

    @property
    def has_water(self) -> bool:
        """Whether today's comes from the land, and not from the packs."""
        by_the_spring = self.spring and self.pace == Pace.HALT
        return self.water == Water.CLEAN or self.watered or by_the_spring

    @property
    def progress(self) -> float:
        """The days of walking that one day covers."""
        return PROGRESS[Pace(self.pace)] * self.speed

    @property
    def days_to_go(self) -> int | None:
        return ceil((self.distance - self.covered) / self.progress) if self.progress else None


class Traveller(Tracked):
    journey = models.ForeignKey(Journey, models.CASCADE, related_name="travellers")
    actor = models.ForeignKey(Actor, models.CASCADE, related_name="+")
    foraged = models.PositiveIntegerField("the last day spent foraging", default=0)
    finds = models.PositiveSmallIntegerField("groups still to spend", default=0)

    seen_by = EVERYONE
    topic = "journeys"

    class Meta(Tracked.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["journey", "actor"], condition=Q(archived=False), name="travels_once"
            )
        ]

    def __str__(self) -> str:
        return str(self.actor)


class Luck(Tracked):
    """The secret seed of a journey's encounter dice: a day that is undone comes back the same."""

    journey = models.OneToOneField(Journey, models.CASCADE, related_name="luck")
    seed = models.PositiveIntegerField()

    topic = "journeys"

    def __str__(self) -> str:
        return f"the dice of {self.journey}"
