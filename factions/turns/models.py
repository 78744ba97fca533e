from typing import Self

from django.db import models
from django.db.models import F, Q

from campaigns.clocks.models import NAMED_BY, Clock
from campaigns.core.models import Seat, Tracked
from characters.rolldown.advancement.models import ArcStep
from characters.rolldown.sheet.models import Actor
from factions.roster.models import Faction, Part


class Leader(Part):
    """FAC-3: a bare name, someone with a stat block (a player's character too) or a sub-faction."""

    name = models.CharField(max_length=80, blank=True)  # Empty if it has an actor or a branch.
    actor = models.ForeignKey(Actor, models.CASCADE, null=True, blank=True, related_name="leads")
    branch = models.ForeignKey(
        Faction, models.CASCADE, null=True, blank=True, related_name="serves"
    )

    class Meta(Part.Meta):
        constraints = [
            models.CheckConstraint(
                condition=~Q(name="") & Q(actor=None, branch=None)
                | Q(name="", actor__isnull=False, branch=None)
                | Q(name="", actor=None, branch__isnull=False) & ~Q(branch=F("faction")),
                name="leader_is_one_thing",
                violation_error_message="A leader is a name, a stat block or another faction.",
            ),
            models.UniqueConstraint(
                fields=["branch"], condition=Q(archived=False), name="one_parent_faction"
            ),
        ]

    def __str__(self) -> str:
        return str(self.branch or self.actor or self.name)

    @classmethod
    def visible_to(cls, seat: Seat) -> models.QuerySet[Self]:
        named = Q(branch=None) | seat.viewer.filter("branch__audience")
        return super().visible_to(seat).filter(named).select_related("actor__record", "branch")

    @property
    def is_player(self) -> bool:
        return bool(self.actor and self.actor.is_character)

    @property
    def serves(self) -> bool:
        """R66: an inactive sub-faction leads nothing, and neither does a retired character."""
        if self.branch:
            return self.branch.is_active and not self.branch.archived
        return not (self.actor and self.actor.record.archived)


class Scheme(Tracked):
    """What a faction's arc step has that a character's lacks: a clock and a portent."""

    step = models.OneToOneField(ArcStep, models.CASCADE, related_name="scheme")
    clock = models.OneToOneField(Clock, models.CASCADE, related_name="scheme")
    portent = models.CharField(max_length=500, blank=True)
    reserved = models.BooleanField("kept for the players", default=False)  # R60

    PURPOSE = "arc-step"
    topic = "factions"

    class Meta(Tracked.Meta):
        verbose_name = "arc step's portent"

    def __str__(self) -> str:
        return self.step.text


NAMED_BY[Scheme.PURPOSE] = lambda clock: str(clock.scheme)
