"""Where play happens, what it is about, and how it ends (SET-7, SET-11)."""

from typing import Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from campaigns.core.models import Seat
from campaigns.core.visibility import GM

from .base import Entry, Part, dotted, up_to
from .goods import MOST_COIN, Size


class Place(Entry):
    class Kind(models.TextChoices):
        SETTLEMENT = "settlement"
        LANDMARK = "landmark"
        REGION = "region"
        NATION = "nation"

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.SETTLEMENT)
    market = models.PositiveSmallIntegerField(
        choices=Size, null=True, blank=True, help_text="Empty: nothing is sold here."
    )
    terrain = models.CharField(max_length=60, blank=True)

    refers_to = {"terrain": "travel.Terrain"}

    @property
    def summary(self) -> str:
        return dotted(self.get_market_display() or self.get_kind_display(), self.terrain)


class Route(Part):
    entry = models.ForeignKey(Place, models.CASCADE, related_name="routes")
    to = models.CharField(max_length=60)
    days = models.FloatField(
        validators=[MinValueValidator(0.25), MaxValueValidator(999)], help_text="At a normal pace."
    )
    terrain = models.CharField(max_length=60, blank=True)

    refers_to = {"to": "compendium.Place", "terrain": "travel.Terrain"}

    @classmethod
    def visible_to(cls, seat: Seat) -> models.QuerySet[Self]:
        """A road does not give away a place that is kept from players."""
        routes = super().visible_to(seat)
        if seat.viewer.sees(GM):
            return routes
        secret = Place.visible_to(Seat.world(seat.room)).filter(secret=True)
        return routes.exclude(models.Exists(secret.filter(name__iexact=models.OuterRef("to"))))


class Hook(Entry):
    """Always the GM's. Offering one copies its description into a lead that players see."""

    class Kind(models.TextChoices):
        ADVENTURE = "adventure"
        OPENING = "opening", "Opening scene"
        BOND = "bond", "Reason to stay together"

    secret = models.BooleanField("kept from players", default=True, editable=False)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.ADVENTURE)
    truth = models.TextField(
        "what is really going on",
        max_length=2000,
        blank=True,
        help_text="Players hear only the description, and only once you offer the hook.",
    )

    @property
    def summary(self) -> str:
        return self.get_kind_display()


class DeathRule(Entry):
    legacy = models.PositiveSmallIntegerField(
        "percent of XP passed on",
        default=50,
        validators=up_to(100),
        help_text="Of what the dead earned in play. Their successor starts with it.",
    )
    raising_price = models.PositiveIntegerField(
        "price of resurrection",
        null=True,
        blank=True,
        validators=up_to(MOST_COIN),
        help_text="In coin. Empty: the dead stay dead.",
    )
    arrival = models.CharField("how a successor arrives", max_length=300, blank=True)

    @property
    def summary(self) -> str:
        return f"{self.legacy}% of XP passes on"


class Guidance(Entry):
    """The checklist's questions that are answered in prose."""

    class Subject(models.TextChoices):
        EQUIPMENT = "equipment"
        MAGIC = "magic", "Who may cast"
        COMPONENTS = "components", "Spell components"
        GODS = "gods", "Gods and favour"
        THREATS = "threats", "Scaling threats"
        PEOPLE = "people", "Inventing people"
        ADVENTURES = "adventures", "Typical adventures"
        PROGRESSION = "progression"
        OTHER = "other"

    subject = models.CharField(max_length=12, choices=Subject, default=Subject.OTHER)

    class Meta(Entry.Meta):
        verbose_name = "setting note"

    @property
    def summary(self) -> str:
        return self.get_subject_display()
