from django.db import models
from django.db.models import Q

from campaigns.clocks.models import Clock
from campaigns.core.models import Tracked
from characters.reforged.marks.models import Mark
from factions.roster.models import Faction

from .rules import Kind

MOST_TICKETS = 99


class Entry(Tracked):
    """A line in the Ledger. Closing it archives it."""

    kind = models.CharField(max_length=10, choices=[(kind.value, kind.title()) for kind in Kind])
    text = models.CharField("truth", max_length=200)
    portent = models.CharField(max_length=500, blank=True)
    age = models.PositiveSmallIntegerField("Age", default=0)
    pinned = models.BooleanField(default=False)
    fixed_tickets = models.PositiveSmallIntegerField("tickets", null=True, blank=True)
    faction = models.ForeignKey(Faction, models.CASCADE, null=True, related_name="plans")
    clock = models.OneToOneField(Clock, models.CASCADE, null=True, related_name="+")
    opposed = models.BooleanField(default=False)
    mark = models.OneToOneField(Mark, models.CASCADE, null=True, related_name="entry")

    topic = "factions"

    class Meta(Tracked.Meta):
        verbose_name = "Ledger entry"
        verbose_name_plural = "Ledger entries"
        constraints = [
            models.CheckConstraint(
                condition=Q(kind="plan", faction__isnull=False, clock__isnull=False, mark=None)
                | Q(kind="debt", faction=None, clock=None, mark__isnull=False)
                | Q(kind__in=["omen", "activity"], faction=None, clock=None, mark=None),
                name="entry_has_its_parts",
            )
        ]

    def __str__(self) -> str:
        return f"“{self.text}”"
