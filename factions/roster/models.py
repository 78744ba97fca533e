from typing import Self

from django.db import models
from django.db.models import Q

from campaigns.core.models import Recorded, Seat, Tracked
from campaigns.core.visibility import GM, Audience

MOST_REACH = 4


class Faction(Recorded):
    """One model for both games. Darkness Reforged uses its Reach; Rolldown gives it an actor.

    Its `audience` knows that it exists. Its `insiders` know everything about it.
    """

    class State(models.TextChoices):
        ACTIVE = "active"
        DORMANT = "dormant"  # FAC-17: background, until it matters.
        INACTIVE = "inactive"  # R66: exhausted, and waiting for the GM.
        DISSOLVED = "dissolved"

    reach = models.PositiveSmallIntegerField("Reach", default=2)
    summary = models.CharField("reputation", max_length=300, blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.ACTIVE.value)
    aftermath = models.CharField(max_length=500, blank=True)

    topic = "factions"

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(reach__range=(1, MOST_REACH)),
                name="reach_in_range",
                violation_error_message=f"Reach runs from 1 to {MOST_REACH}.",
            )
        ]

    @classmethod
    def led_by(cls, seat: Seat) -> models.QuerySet[Self]:
        """A GM runs them all."""
        visible = cls.visible_to(seat)
        return visible if seat.is_gm else visible.filter(seat.viewer.filter("actor__audience"))

    @property
    def is_active(self) -> bool:
        return self.state == self.State.ACTIVE

    @property
    def insiders(self) -> Audience:
        """The GM, and the players whose characters lead it."""
        return self.actor.audience if hasattr(self, "actor") else GM

    def answers_to(self, seat: Seat) -> bool:
        return seat.is_gm or seat.viewer.sees(self.insiders)


STANDING = ~Q(state=Faction.State.DISSOLVED)


class Part(Tracked):
    """Something about a faction that its insiders see, and that the GM can make `known`."""

    faction = models.ForeignKey(Faction, models.CASCADE, related_name="%(class)ss")
    known = models.BooleanField(default=False)

    seen_by = "faction__audience"
    topic = "factions"

    class Meta(Tracked.Meta):
        abstract = True

    @classmethod
    def visible_to(cls, seat: Seat) -> models.QuerySet[Self]:
        inside = seat.viewer.filter("faction__actor__audience")
        return super().visible_to(seat).filter(Q(known=True) | inside, faction__archived=False)

    @property
    def readers(self) -> Audience:
        return self.faction.audience if self.known else self.watchers

    @property
    def watchers(self) -> Audience:
        """Learning that a thing exists is not watching over it."""
        return self.faction.insiders
