from django.db import models

from campaigns.core.models import Tracked
from characters.rolldown.sheet.models import Actor
from factions.roster.models import Faction


class Favour(Tracked):
    """A request that a faction has granted. It waits for the GM's answer, and is then archived."""

    faction = models.ForeignKey(Faction, models.CASCADE, related_name="+")
    actor = models.ForeignKey(Actor, models.CASCADE, related_name="+")
    wish = models.CharField(max_length=100)
    partial = models.BooleanField(default=False)

    seen_by = "actor__audience"
    topic = "aid"

    def __str__(self) -> str:
        return f"{self.actor}'s request"
