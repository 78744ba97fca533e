from django.db import models

from campaigns.core.models import Seat, Tracked
from campaigns.core.visibility import Audience
from factions.roster.models import Faction


class Reading(Tracked):
    """How a faction stood after one of the world's turns. Turn 0 is before the first."""

    faction = models.ForeignKey(Faction, models.CASCADE, related_name="+")
    turn = models.PositiveIntegerField()
    strength = models.PositiveIntegerField()  # In Darkness Reforged, its Reach.
    progress = models.PositiveIntegerField(default=0)  # Arc steps done, or segments in open Plans.

    topic = "factions"

    class Meta(Tracked.Meta):
        constraints = [
            models.UniqueConstraint(fields=["faction", "turn"], name="one_reading_a_turn")
        ]

    def __str__(self) -> str:
        return f"{self.faction} at turn {self.turn}"

    @classmethod
    def visible_to(cls, seat: Seat) -> models.QuerySet["Reading"]:
        return cls._default_manager.filter(faction__in=Faction.led_by(seat))

    @property
    def readers(self) -> Audience:
        return self.faction.insiders
