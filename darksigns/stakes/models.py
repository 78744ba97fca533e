from django.db import models

from campaigns.core.models import Seat, Tracked
from campaigns.core.visibility import EVERYONE
from darksigns.matches.facts import TOPIC
from darksigns.matches.models import Match


class Stake(Tracked):
    """What hangs on a match, as the players are told it. It is kept in the campaign's room."""

    class State(models.TextChoices):
        AGREED = "agreed", "At stake"
        OWED = "owed", "Owed"
        LAPSED = "lapsed", "Did not come about"
        APPLIED = "applied", "Applied"
        WAIVED = "waived", "Waived"

    match = models.ForeignKey(Match, models.CASCADE, related_name="stakes")
    # Whose fortune decides it. With nobody named, that of the campaign's players together.
    backer = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    on_win = models.BooleanField()
    words = models.CharField(max_length=200)
    chairs = models.JSONField(default=list)  # Where the backers sat at the deal.
    state = models.CharField(max_length=10, choices=State, default=State.AGREED)

    seen_by = EVERYONE
    topic = TOPIC

    def __str__(self) -> str:
        if self.backer:
            condition = f"{self.backer} {'wins' if self.on_win else 'loses'}"
        else:
            condition = f"{'any' if self.on_win else 'no'} player wins"
        return f"If {condition}: {self.words}"


class Payout(Tracked):
    """The command that a stake runs. It may name a secret, so it is the GM's alone."""

    stake = models.OneToOneField(Stake, models.CASCADE, related_name="payout")
    command = models.CharField(max_length=60)
    data = models.JSONField()
    summary = models.TextField()

    topic = TOPIC

    def __str__(self) -> str:
        return self.summary
