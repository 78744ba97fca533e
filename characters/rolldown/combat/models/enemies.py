from django.db import models
from django.db.models import F, Q

from campaigns.core.models import Recorded, Seat, Tracked
from characters.rolldown.sheet.models import Actor

from .numbers import AttackNumbers, BlockNumbers


class Shown(models.TextChoices):
    NOTHING = "nothing", "No numbers"
    TARGETS = "targets", "Target numbers"
    EVERYTHING = "everything", "Wounds and dice too"


class Enemy(Recorded):
    """Anyone whom the GM plays in a fight, an ally included. Only the name is always public."""

    topic = "fights"

    class Meta:
        verbose_name_plural = "enemies"


class Block(BlockNumbers, Tracked):
    """An enemy's numbers. Players are told those that `shown` allows, and never get the row."""

    actor = models.OneToOneField(Actor, models.CASCADE, related_name="block")
    breed = models.CharField(max_length=60)  # "Goblin", for Goblin 3.
    shown = models.CharField("players see", max_length=10, choices=Shown, default=Shown.NOTHING)
    taken = models.PositiveSmallIntegerField("wounds taken", default=0)

    topic = "fights"

    class Meta(Tracked.Meta):
        verbose_name = "enemy"
        constraints = [
            models.CheckConstraint(
                condition=Q(taken__lte=F("wounds"), wounds__gte=1),
                name="wounds_within_bounds",
                violation_error_message="It cannot have taken more wounds than it can bear.",
            )
        ]

    def __str__(self) -> str:
        return str(self.actor)

    @property
    def is_defeated(self) -> bool:
        return self.simplified and self.taken == self.wounds

    @property
    def is_veiled(self) -> bool:
        return self.shown == Shown.NOTHING

    def may_be_reverted(self, seat: Seat, fields: set[str]) -> bool:
        """Whoever dealt a wound may take it back."""
        return fields == {"taken"} or super().may_be_reverted(seat, fields)


class Strike(AttackNumbers, Tracked):
    actor = models.ForeignKey(Actor, models.CASCADE, related_name="strikes")

    topic = "fights"

    class Meta(Tracked.Meta):
        verbose_name = "attack"

    def __str__(self) -> str:
        return self.name


def block_of(actor: Actor) -> Block | None:
    block: Block | None = getattr(actor, "block", None)
    return block


def simplified(actor: Actor) -> Block | None:
    """The numbers that stand in for this actor's dice, if it is a simplified enemy."""
    return block if (block := block_of(actor)) and block.simplified else None
