from django.db import models
from django.db.models import Q

from campaigns.core.models import Seat, Tracked
from campaigns.core.visibility import Audience
from characters.rolldown.sheet.models import Pool
from factions.holdings.models import Holding
from factions.holdings.rules import Lent


class Loan(Tracked):
    """R65. The borrower rolls `pool`, and the lender's own is untouched. Closing archives it."""

    holding = models.ForeignKey(Holding, models.CASCADE, related_name="loans")
    pool = models.OneToOneField(Pool, models.CASCADE, related_name="loan")
    detached = models.BooleanField(default=False)  # Otherwise it is a backing.
    terms = models.CharField(max_length=300, blank=True)
    faces = models.JSONField(default=list, blank=True)  # A backing's roll on its return.

    topic = "factions"

    class Meta(Tracked.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["holding"], condition=Q(archived=False), name="one_loan_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"the loan of {self.holding}"

    @classmethod
    def visible_to(cls, seat: Seat) -> models.QuerySet["Loan"]:
        """Both parties see it."""
        party = seat.viewer.filter("pool__actor__audience")
        party |= seat.viewer.filter("holding__faction__actor__audience")
        return cls._default_manager.filter(party, room=seat.room_id, archived=False)

    @property
    def readers(self) -> Audience:
        return self.pool.readers | self.holding.watchers

    @property
    def lent(self) -> Lent:
        return Lent(self.detached, self.pool.count, self.pool.size)

    @property
    def needs_roll(self) -> bool:
        return not (self.detached or self.faces or self.holding.pool.source.exhausted)
