"""What the setting leaves on the table: where the party shops, its leads and its dead."""

from django.db import models
from django.db.models import Q

from campaigns.core.models import Tracked
from campaigns.core.visibility import EVERYONE
from characters.party.models import Character

from .base import TOPIC
from .goods import Size


class Market(Tracked):
    """Where the party is, for what is on sale. With no such row, everything is."""

    place = models.CharField(max_length=60)
    size = models.PositiveSmallIntegerField(choices=Size, null=True, blank=True)

    seen_by = EVERYONE
    topic = TOPIC

    class Meta(Tracked.Meta):
        constraints = [
            models.UniqueConstraint(fields=["room"], condition=Q(archived=False), name="one_market")
        ]

    def __str__(self) -> str:
        return self.place


class Lead(Tracked):
    """A hook that the players have heard."""

    name = models.CharField(max_length=60)
    text = models.TextField(max_length=4000, blank=True)

    seen_by = EVERYONE
    topic = "leads"

    def __str__(self) -> str:
        return self.name


class Death(Tracked):
    """Archived once the character has a successor, or is back."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    epitaph = models.CharField(max_length=120, blank=True)
    legacy = models.PositiveSmallIntegerField("XP passed on", default=0)

    seen_by = "character__audience"
    topic = "party"

    class Meta(Tracked.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["character"], condition=Q(archived=False), name="dead_once_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"{self.character}'s death"
