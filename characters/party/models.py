from typing import Self

from django.db import models

from campaigns.core.models import Recorded, Seat


class Character(Recorded):
    """A member of the party, in any game. Each game hangs its own sheet on it."""

    player = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")
    concept = models.CharField(max_length=120, blank=True)

    topic = "party"

    @classmethod
    def played_by(cls, seat: Seat) -> models.QuerySet[Self]:
        """A GM may act as anyone."""
        visible = cls.visible_to(seat)
        return visible if seat.is_gm else visible.filter(player=seat)

    def answers_to(self, seat: Seat) -> bool:
        return seat.is_gm or self.player_id == seat.pk
