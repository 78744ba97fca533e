from datetime import time

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.dates import WEEKDAYS

from campaigns.core.models import Room, Seat, Tracked
from campaigns.schedule.models import FIRST_DAY
from characters.rolldown import game as rolldown

FORTNIGHT = 14


class Cadence(Tracked):
    """When the world takes its turns. A campaign has no row until it needs one."""

    room = models.OneToOneField(Room, models.CASCADE, related_name="+")
    after_night = models.BooleanField("after each game night", default=True)
    delay = models.PositiveSmallIntegerField("hours of delay", default=0)
    every_days = models.PositiveSmallIntegerField("story days between turns", null=True)
    weekday = models.PositiveSmallIntegerField("weekly", null=True, choices=WEEKDAYS)
    at = models.TimeField("time", default=time(18))

    # What is owed. A job that finds nothing due here has been overtaken, and does nothing.
    counted_from = models.IntegerField(default=FIRST_DAY)
    delayed_night = models.PositiveIntegerField(null=True)
    delayed_until = models.DateTimeField(null=True)
    weekly_due = models.DateTimeField(null=True)

    topic = "drafts"

    class Meta(Tracked.Meta):
        verbose_name = "turn schedule"
        constraints = [
            models.CheckConstraint(condition=Q(every_days__gte=1), name="days_between_turns"),
            models.CheckConstraint(
                condition=Q(delayed_night=None, delayed_until=None)
                | Q(delayed_night__isnull=False, delayed_until__isnull=False),
                name="delays_follow_a_night",
            ),
        ]

    def __str__(self) -> str:
        return "when the world turns"

    def may_be_reverted(self, seat: Seat, fields: set[str]) -> bool:
        """A player who moved the calendar, by travelling, may take that back."""
        return seat.is_gm or "counted_from" in fields

    @classmethod
    def of(cls, room: Room) -> "Cadence":
        """Rolldown starts with R52. The Ledger answers to Downtime, and not to the calendar."""
        every_days = FORTNIGHT if room.game == rolldown.KEY else None
        return cls.objects.filter(room=room).first() or cls(room=room, every_days=every_days)

    @property
    def hours_after_night(self) -> int:
        """A laptop will be shut by then, so it never waits."""
        return 0 if settings.ON_LAPTOP else self.delay

    @property
    def due_day(self) -> int | None:
        return self.every_days and self.counted_from + self.every_days
