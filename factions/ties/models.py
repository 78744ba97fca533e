from typing import Self

from django.db import models
from django.db.models import F, Q

from campaigns.core.models import Seat
from characters.rolldown.sheet.models import Pool
from factions.roster.models import Faction, Part

from .rules import Stance


class Tie(Part):
    """FAC-11: one faction's relationship with an `other`, or with the individual its pool names."""

    pool = models.OneToOneField(Pool, models.CASCADE, related_name="tie")
    other = models.ForeignKey(Faction, models.CASCADE, null=True, blank=True, related_name="+")
    stance = models.CharField(max_length=10, choices=[(s.value, s.label) for s in Stance])
    rival = models.BooleanField(default=False)  # R57: attacked without orders, if it is a faction.

    class Meta(Part.Meta):
        verbose_name = "relationship"
        constraints = [
            models.UniqueConstraint(
                fields=["faction", "other"], condition=Q(archived=False), name="one_tie_each_way"
            ),
            models.CheckConstraint(condition=~Q(other=F("faction")), name="no_tie_to_itself"),
        ]

    def __str__(self) -> str:
        return str(self.other or self.pool)

    @classmethod
    def visible_to(cls, seat: Seat) -> models.QuerySet[Self]:
        named = Q(other=None) | Q(other__archived=False) & seat.viewer.filter("other__audience")
        rows = super().visible_to(seat).filter(named, pool__archived=False)
        return rows.select_related("pool", "other")
