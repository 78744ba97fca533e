from django.db import models
from django.db.models import F, Q

from campaigns.core.models import Record, Seat, Tracked
from campaigns.core.visibility import EVERYONE
from characters.party.models import Character

from .rules import MAX_LEVEL, TRACK, is_low

# Of records: a character or the Group, each matched once.
HAS_LOOPS = Q(loops__kind__in=["sleeper", "group"])


class Sheet(Tracked):
    """What a character has outside their Loops."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="reforged_sheet")
    cuts = models.PositiveSmallIntegerField("Cuts", default=0)
    scars = models.PositiveSmallIntegerField("Scars", default=0)

    seen_by = "character__audience"
    topic = "party"

    def __str__(self) -> str:
        return self.character.name


class Loop(Tracked):
    """A character's Loop, or the Group's: there the dice are Resonance and the Source is Veil."""

    class Kind(models.TextChoices):
        SLEEPER = "sleeper"
        AWAKENED = "awakened"
        GROUP = "group"

    holder = models.ForeignKey(Record, models.CASCADE, related_name="loops")
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=60)
    dice = models.PositiveSmallIntegerField()
    source_name = models.CharField("Source", max_length=40)
    source_level = models.PositiveSmallIntegerField("Source level")
    source = models.PositiveSmallIntegerField("Source left")
    reset = models.CharField("Reset", max_length=80, blank=True)

    seen_by = "holder__audience"
    topic = "party"

    class Meta(Tracked.Meta):
        constraints = [
            models.UniqueConstraint(fields=["holder", "kind"], name="one_loop_of_each_kind"),
            models.CheckConstraint(
                condition=Q(dice__range=(1, MAX_LEVEL), source_level__lte=MAX_LEVEL),
                name="loop_levels_in_range",
            ),
            models.CheckConstraint(
                condition=Q(source__lte=F("source_level")),
                name="source_within_level",
                violation_error_message="A Source cannot hold more than its maximum.",
            ),
            models.CheckConstraint(
                condition=~Q(kind="group") | Q(source_level=TRACK - F("dice")),
                name="resonance_and_veil_share_a_track",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def in_play(cls, seat: Seat) -> models.QuerySet["Loop"]:
        """D18: the Loops of active characters."""
        loops = cls.visible_to(seat).filter(holder__archived=False).exclude(kind=cls.Kind.GROUP)
        return loops.select_related("holder")

    @property
    def is_group(self) -> bool:
        return self.kind == self.Kind.GROUP

    @property
    def veil_is_low(self) -> bool:
        return self.is_group and is_low(self.source)

    @property
    def track(self) -> list[str]:
        """GRP-2: the Group's ten points, with Resonance from one end and Veil from the other."""
        burned = self.source_level - self.source
        return ["resonance"] * self.dice + ["burned"] * burned + ["veil"] * self.source

    @property
    def pool_name(self) -> str:
        return self.source_name

    @property
    def left(self) -> int:
        return self.source

    def spend(self, amount: int) -> None:
        self.source = max(0, self.source - amount)  # D13
        self.save()


class Asset(Tracked):
    """A Resource Pool that the Group has gathered. It lasts until an Act ends (D16)."""

    name = models.CharField(max_length=40)
    points = models.PositiveSmallIntegerField()
    left = models.PositiveSmallIntegerField()

    seen_by = EVERYONE
    topic = "party"

    class Meta(Tracked.Meta):
        verbose_name = "Resource Pool"
        constraints = [
            models.CheckConstraint(
                condition=Q(points__gte=1, left__lte=F("points")),
                name="asset_within_points",
                violation_error_message="A pool cannot hold more than its size.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def pool_name(self) -> str:
        return f"“{self.name}”"

    def spend(self, amount: int) -> None:
        self.left = max(0, self.left - amount)
        self.save()


# Whatever can Pay the Cost, or be burned as a Consequence.
ResourcePool = Loop | Asset
