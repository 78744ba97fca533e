from typing import Self

from django.db import models
from django.db.models import Q

from campaigns.core.models import Seat
from characters.rolldown.advancement.models import Arc
from factions.roster.models import Part

UNDER_WAY = Q(state__in=[Arc.State.OPEN, Arc.State.TOLD])  # Of an arc.
IN_HAND = Q(step__done=False, step__arc__state=Arc.State.OPEN, step__arc__archived=False)


class Goal(Part):
    """FAC-2: what it wants in the long run, which its arcs work towards."""

    text = models.CharField("goal", max_length=200)

    def __str__(self) -> str:
        return self.text


class Pursuit(Part):
    """A faction's side of an arc. Once it is known, players see the title and no step."""

    arc = models.OneToOneField(Arc, models.CASCADE, related_name="pursuit")
    paid = models.BooleanField(default=False)  # R60: only then does abandoning it give XP.

    class Meta(Part.Meta):
        verbose_name = "arc"

    def __str__(self) -> str:
        return self.arc.title

    @classmethod
    def visible_to(cls, seat: Seat) -> models.QuerySet[Self]:
        return super().visible_to(seat).filter(arc__archived=False).select_related("arc")
