from django.db import models
from django.db.models import Case, F, Q, When

from campaigns.core.models import Recorded, Seat
from factions.briefing.models import DraftItem
from factions.roster.models import Faction
from factions.turns.models import Scheme


class Quest(Recorded):
    """FAC-6: something that is settled by play, in either game. Its words are for the players."""

    class State(models.TextChoices):
        OFFERED = "offered"
        TAKEN = "taken"
        WON = "won"
        LOST = "lost"

    brief = models.CharField(max_length=500, blank=True)
    reward = models.CharField(max_length=200, blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.OFFERED.value)
    outcome = models.CharField(max_length=500, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    # Players are shown the patron only if they know that faction, and never the other two.
    patron = models.ForeignKey(
        Faction, models.CASCADE, null=True, blank=True, related_name="quests"
    )
    scheme = models.ForeignKey(Scheme, models.CASCADE, null=True, blank=True, related_name="quests")
    item = models.ForeignKey(
        DraftItem, models.CASCADE, null=True, blank=True, related_name="quests"
    )

    topic = "quests"

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(state__in=["offered", "taken"], ended_at=None)
                | Q(state__in=["won", "lost"], ended_at__isnull=False),
                name="quest_ends_with_a_result",
            )
        ]

    @classmethod
    def with_patrons(cls, seat: Seat) -> models.QuerySet["Quest"]:
        """Each has a `patron_name`, which is None unless the seat knows that faction."""
        known = When(patron__in=Faction.visible_to(seat), then=F("patron__name"))
        return cls.visible_to(seat).annotate(patron_name=Case(known))


UNDECIDED = Q(ended_at=None)
