from django.db import models

from campaigns.clocks.models import Clock
from campaigns.core.models import Tracked
from characters.rolldown.advancement.models import ArcStep
from factions.roster.models import Faction


class Leader(Tracked):
    faction = models.ForeignKey(Faction, models.CASCADE, related_name="leaders")
    name = models.CharField(max_length=80)

    topic = "factions"

    def __str__(self) -> str:
        return self.name


class Scheme(Tracked):
    """What a faction's arc step has that a character's lacks: a clock and a portent."""

    step = models.OneToOneField(ArcStep, models.CASCADE, related_name="scheme")
    clock = models.OneToOneField(Clock, models.CASCADE, related_name="+")
    portent = models.CharField(max_length=500, blank=True)

    topic = "factions"

    class Meta(Tracked.Meta):
        verbose_name = "arc step's portent"

    def __str__(self) -> str:
        return self.step.text
