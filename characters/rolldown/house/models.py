from django.db import models
from django.db.models import Q

from campaigns.core.models import Seat, Tracked
from campaigns.core.visibility import EVERYONE


class DebuffTargets(models.TextChoices):
    SUMMED = "summed", "Its dice add up to one target"
    PER_DIE = "per_die", "Each die is its own target"


class Momentum(models.TextChoices):
    STACK = "stack", "Every die earned"
    BEST_ONLY = "best_only", "Only the largest die"


class OpposedAttacks(models.TextChoices):
    CANCEL = "cancel", "The attacker may cancel defending dice"
    COMPARE = "compare", "Each side groups its own dice"


class FactionRest(models.TextChoices):
    FREE = "free", "A free rest ends every turn"
    WHOLE_TURN = "whole_turn", "A rest takes the whole turn"


class HouseRules(Tracked):
    """A campaign's choices where the book can be read two ways (H1 to H6)."""

    debuff_targets = models.CharField(
        "a debuff", max_length=10, choices=DebuffTargets, default=DebuffTargets.SUMMED
    )
    momentum = models.CharField(
        "momentum kept", max_length=10, choices=Momentum, default=Momentum.STACK
    )
    opposed_attacks = models.CharField(
        "an opposed attack", max_length=10, choices=OpposedAttacks, default=OpposedAttacks.CANCEL
    )
    starting_xp = models.PositiveSmallIntegerField("starting XP", default=30)
    faction_rest = models.CharField(
        "a faction's rest", max_length=10, choices=FactionRest, default=FactionRest.FREE
    )
    scarcity = models.BooleanField("count food and water", default=True)

    seen_by = EVERYONE
    topic = "house-rules"

    class Meta(Tracked.Meta):
        verbose_name = verbose_name_plural = "house rules"
        constraints = [
            models.UniqueConstraint(fields=["room"], name="one_set_of_house_rules"),
            models.CheckConstraint(
                condition=Q(debuff_targets__in=DebuffTargets.values, momentum__in=Momentum.values),
                name="house_rules_known",
            ),
            models.CheckConstraint(
                condition=Q(opposed_attacks__in=OpposedAttacks.values), name="opposed_attacks_known"
            ),
            models.CheckConstraint(
                condition=Q(faction_rest__in=FactionRest.values), name="faction_rest_known"
            ),
        ]

    def __str__(self) -> str:
        return "the house rules"


def house_rules(seat: Seat) -> HouseRules:
    return HouseRules.visible_to(seat).get()
