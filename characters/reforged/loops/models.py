from django.db import models
from django.db.models import F, Q

from campaigns.core.models import Record, Tracked
from characters.party.models import Character

from .rules import MAX_LEVEL, TRACK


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
