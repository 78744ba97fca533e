from collections.abc import Callable

from django.db import models
from django.db.models import F, Q

from campaigns.core.models import Recorded, Seat

FEWEST_SEGMENTS, MOST_SEGMENTS = 2, 24

# By purpose: for a clock that goes by the name of whatever keeps it, so that no copy can go stale.
NAMED_BY: dict[str, Callable[["Clock"], str]] = {}


class Clock(Recorded):
    segments = models.PositiveSmallIntegerField()
    filled = models.PositiveSmallIntegerField(default=0)
    owner = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")
    # Set when a mechanic keeps the clock and shows it in its own panel.
    purpose = models.SlugField(max_length=20, blank=True, editable=False)

    topic = "clocks"

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(segments__range=(FEWEST_SEGMENTS, MOST_SEGMENTS)),
                name="clock_segments_in_range",
                violation_error_message="A clock has 2 to 24 segments.",
            ),
            models.CheckConstraint(
                condition=Q(filled__lte=F("segments")),
                name="clock_not_overfull",
                violation_error_message="A clock cannot have more segments filled than it has.",
            ),
        ]

    def __str__(self) -> str:
        return NAMED_BY[self.purpose](self) if self.purpose in NAMED_BY else self.name

    @property
    def is_full(self) -> bool:
        return self.filled == self.segments

    def answers_to(self, seat: Seat) -> bool:
        return seat.is_gm or self.owner_id == seat.pk
