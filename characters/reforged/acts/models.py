from django.db import models
from django.db.models import Q

from campaigns.core.models import Seat, Tracked
from campaigns.core.visibility import EVERYONE


class Act(Tracked):
    """The pursuit of one Goal (ACT-2). Between two Acts lies a Downtime."""

    number = models.PositiveIntegerField()
    goal = models.CharField("Goal", max_length=200)
    reactive = models.BooleanField(default=False)
    ended_at = models.DateTimeField(null=True, blank=True)
    outcome = models.CharField(max_length=200, blank=True)

    seen_by = EVERYONE
    topic = "acts"

    class Meta(Tracked.Meta):
        verbose_name = "Act"
        constraints = [
            models.UniqueConstraint(
                fields=["room"], condition=Q(ended_at=None), name="one_act_at_once"
            ),
            models.UniqueConstraint(fields=["room", "number"], name="acts_numbered_once"),
        ]

    def __str__(self) -> str:
        return f"Act {self.number}"


def current_act(seat: Seat) -> Act | None:
    return Act.visible_to(seat).filter(ended_at=None).first()


def latest_act(seat: Seat) -> Act | None:
    """None while the table is still setting up, and an ended Act during Downtime."""
    return Act.visible_to(seat).last()
