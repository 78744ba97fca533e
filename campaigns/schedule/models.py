from django.db import models
from django.db.models import Q

from campaigns.core.models import Seat, Tracked
from campaigns.core.visibility import EVERYONE

PLANNED = Q(number=None)
UNDER_WAY = Q(number__isnull=False, ended_at=None)


class GameNight(Tracked):
    starts_at = models.DateTimeField()
    # Given when the night begins, so that cancelled nights leave no gaps.
    number = models.PositiveIntegerField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    seen_by = EVERYONE
    topic = "nights"

    class Meta(Tracked.Meta):
        constraints = [
            models.UniqueConstraint(fields=["room"], condition=UNDER_WAY, name="one_night_at_once"),
            models.UniqueConstraint(fields=["room", "number"], name="nights_numbered_once"),
            models.CheckConstraint(
                condition=Q(ended_at=None) | Q(number__isnull=False), name="nights_begin_then_end"
            ),
        ]

    def __str__(self) -> str:
        return f"game night {self.number}" if self.number else "a planned game night"


class Attendance(Tracked):
    night = models.ForeignKey(GameNight, models.CASCADE, related_name="attendances")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    here = models.BooleanField(default=True)

    seen_by = EVERYONE
    topic = "nights"

    class Meta(Tracked.Meta):
        constraints = [models.UniqueConstraint(fields=["night", "seat"], name="attends_once")]

    def __str__(self) -> str:
        return f"{self.seat} at {self.night}"
