"""The columns that a bestiary entry has in common with the enemy that is copied from it."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from characters.rolldown.combat.rules.damage import CATEGORIES, PHYSICAL
from characters.rolldown.compendium.models import DiceField

MOST_WOUNDS = 40


def number(label: str, low: int, high: int, default: int, help_text: str) -> models.Field[int, int]:
    within = [MinValueValidator(low), MaxValueValidator(high)]
    return models.PositiveSmallIntegerField(
        label, default=default, validators=within, help_text=help_text
    )


class BlockNumbers(models.Model):
    """CBT-5. An enemy that is not simplified has dice like a character's, and ignores these."""

    simplified = models.BooleanField(
        default=True, help_text="It has wounds and target numbers, and rolls only initiative."
    )
    initiative = DiceField(default="2d6")
    target = number("target to hit", 2, 30, 7, "What an attacker's groups must reach.")
    minimum = number("minimum to hit", 0, 20, 0, "Each group beyond it is a wound.")
    wounds = number("wounds", 1, MOST_WOUNDS, 1, "It is defeated when it has taken this many.")
    loot = models.CharField(max_length=200, blank=True)
    notes = models.TextField(
        "GM's notes", max_length=1000, blank=True, help_text="What it wants, and how it fights."
    )

    class Meta:
        abstract = True


class AttackNumbers(models.Model):
    name = models.CharField(max_length=60)
    target = number("target to defend", 2, 30, 7, "Only for a simplified enemy.")
    minimum = number("minimum to defend", 1, 20, 1, "Each group short of it costs a step.")
    category = models.CharField(
        "what it harms",
        max_length=60,
        default=PHYSICAL,
        help_text=f"Only for an enemy with stats. {CATEGORIES}",
    )

    class Meta:
        abstract = True
