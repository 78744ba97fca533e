from django.db import models
from django.db.models import Q

from campaigns.core.models import Seat, Tracked
from campaigns.core.visibility import EVERYONE

UNDER_WAY = Q(ended=False)


class Scene(Tracked):
    """A stretch of play, and so the life of its momentum (R8)."""

    name = models.CharField(max_length=80)
    ended = models.BooleanField(default=False)

    seen_by = EVERYONE
    topic = "scenes"

    class Meta(Tracked.Meta):
        constraints = [
            models.UniqueConstraint(fields=["room"], condition=UNDER_WAY, name="one_scene_at_once")
        ]

    def __str__(self) -> str:
        return self.name


def current_scene(seat: Seat) -> Scene | None:
    return Scene.visible_to(seat).filter(UNDER_WAY).first()
