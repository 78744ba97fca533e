from typing import Self

from django.db import models
from django.db.models import Q

from campaigns.clocks.models import Clock
from campaigns.core.models import Seat, Tracked
from characters.reforged.marks.models import Mark
from factions.roster.models import Faction

from .entries import Kind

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
    grew_from = models.ForeignKey("self", models.CASCADE, null=True, related_name="sequels")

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

    @classmethod
    def visible_to(cls, seat: Seat) -> models.QuerySet[Self]:
        """A debt's entry lasts as long as its Mark, which a Move may resolve without it."""
        return super().visible_to(seat).exclude(mark__archived=True)

    @classmethod
    def ever_written(cls, seat: Seat) -> models.QuerySet["Entry"]:
        """Closed entries too, for following a portent back."""
        rows = cls._default_manager.filter(room=seat.room_id)
        return rows if seat.is_gm else rows.none()

    @property
    def is_closed(self) -> bool:
        return self.archived or bool(self.mark and self.mark.archived)
