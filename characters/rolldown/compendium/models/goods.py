"""What can be bought, and what it is paid for in (SET-2, SET-3)."""

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from characters.rolldown.gear.rules import QUALITIES

from .base import DiceField, Entry, dotted, up_to

MOST_COIN = 9_999_999


class Size(models.IntegerChoices):
    """How large a market is. Each sells all that the smaller ones do."""

    HAMLET = 1
    TOWN = 2
    CITY = 3


class Item(Entry):
    class Kind(models.TextChoices):
        WEAPON = "weapon"
        ARMOUR = "armour"
        TOOL = "tool"
        GEAR = "gear"
        CONSUMABLE = "consumable"
        MATERIAL = "material"
        SERVICE = "service"

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.GEAR)
    dice = DiceField(blank=True, help_text="Food, water and services need none.")
    price = models.PositiveIntegerField(
        null=True,
        blank=True,
        validators=up_to(MOST_COIN),
        help_text="In coin. Empty: not for sale.",
    )
    sold_in = models.PositiveSmallIntegerField(
        choices=Size, default=Size.HAMLET, help_text="The smallest place that sells it."
    )
    rations = models.PositiveSmallIntegerField("days of food", default=0, validators=up_to(99))
    water = models.PositiveSmallIntegerField("days of water", default=0, validators=up_to(99))

    def clean(self) -> None:
        if not (self.dice or self.rations or self.water or self.kind == self.Kind.SERVICE):
            raise ValidationError("Give it dice, like 2d6, or days of food or water.")

    @property
    def summary(self) -> str:
        return dotted(self.dice, "not for sale" if self.price is None else f"{self.price} coin")

    @property
    def quality(self) -> str:
        """GEAR-1. Materials have a ladder of their own."""
        return "" if self.kind == self.Kind.MATERIAL else QUALITIES.get(self.dice, "")

    @property
    def is_consumable(self) -> bool:
        return self.kind in (self.Kind.CONSUMABLE, self.Kind.MATERIAL)


class Currency(Entry):
    worth = models.FloatField(
        "worth in coin",
        default=1,
        validators=[MinValueValidator(0.0001), MaxValueValidator(MOST_COIN)],
        help_text="Purses and prices count whole coin.",
    )

    class Meta(Entry.Meta):
        verbose_name = "denomination"

    @property
    def summary(self) -> str:
        return f"{self.worth:.10g} coin" if self.worth >= 1 else f"{1 / self.worth:.4g} to the coin"
