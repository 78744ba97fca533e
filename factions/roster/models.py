from django.db import models
from django.db.models import Q

from campaigns.core.models import Recorded

MOST_REACH = 4


class Faction(Recorded):
    """One model for both games. Darkness Reforged uses its Reach; Rolldown gives it an actor."""

    reach = models.PositiveSmallIntegerField("Reach", default=2)

    topic = "factions"

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(reach__range=(1, MOST_REACH)),
                name="reach_in_range",
                violation_error_message=f"Reach runs from 1 to {MOST_REACH}.",
            )
        ]
