from django.db import models
from django.db.models import Q

from campaigns.core.models import Tracked
from characters.party.models import Character
from characters.reforged.actions.models import Action


class Mark(Tracked):
    """A Consequence put off. It stays with its character as a debt, until it is settled."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="marks")
    action = models.OneToOneField(Action, models.CASCADE, related_name="mark")
    severity = models.PositiveSmallIntegerField("Severity")
    is_debt = models.BooleanField(default=False)
    # D18: set for good when its character retires, even if they later return.
    passed_to_group = models.BooleanField(default=False)

    seen_by = "character__audience"
    topic = "party"

    class Meta(Tracked.Meta):
        verbose_name = "Mark"
        constraints = [models.CheckConstraint(condition=Q(severity__gte=1), name="marks_matter")]

    def __str__(self) -> str:
        return f"{self.character}'s {'debt' if self.is_debt else 'Mark'}"
