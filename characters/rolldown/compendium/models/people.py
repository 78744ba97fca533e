"""What characters are made from (SET-1, SET-5, SET-6, SET-7)."""

import re
from typing import Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from campaigns.core.models import Seat
from characters.rolldown.sheet.models import Actor
from characters.rolldown.sheet.rules import STATS, Kind

from .base import DiceField, Entry, Part, dotted, up_to
from .goods import MOST_COIN

STAT_CHOICES = [(stat, stat) for stat in STATS]
MOST_FREE_ITEMS = 8


class Skill(Entry):
    stat = models.CharField("usual stat", max_length=10, choices=STAT_CHOICES, blank=True)
    other_stat = models.CharField(max_length=10, choices=STAT_CHOICES, blank=True)
    casting = models.BooleanField("casts spells", default=False)
    limit = DiceField(
        "starting limit", blank=True, help_text="For a new character, if lower than the usual 2d8."
    )

    @property
    def summary(self) -> str:
        stats = " or ".join(filter(None, (self.stat, self.other_stat)))
        return dotted(stats, "casting" if self.casting else "")


class Language(Entry):
    speakers = models.CharField("spoken by", max_length=200, blank=True)
    effect = models.CharField(
        "in play", max_length=120, blank=True, help_text="What knowing it changes, if anything."
    )

    @property
    def trait(self) -> str:
        return f"Knows {self.name}. {self.effect}".strip()

    @staticmethod
    def known_by(actor: Actor) -> list[str]:
        traits = actor.traits.filter(archived=False).values_list("text", flat=True)
        return [known[1] for text in traits if (known := re.match(r"Knows (.+?)\.( |$)", text))]


class Ancestry(Entry):
    trait = models.CharField("ability", max_length=135, blank=True, help_text="Becomes a trait.")
    extra_actions = models.PositiveSmallIntegerField(default=0, validators=up_to(5))
    extra_rest_steps = models.PositiveSmallIntegerField(default=0, validators=up_to(5))
    language = models.CharField(max_length=60, blank=True)

    refers_to = {"language": "compendium.Language"}

    class Meta(Entry.Meta):
        verbose_name_plural = "ancestries"

    @property
    def summary(self) -> str:
        return dotted(*(f"{each.stat} {each.steps:+}" for each in self.adjustments.all()))


class Adjustment(Part):
    entry = models.ForeignKey(Ancestry, models.CASCADE, related_name="adjustments")
    stat = models.CharField(max_length=10, choices=STAT_CHOICES)
    steps = models.SmallIntegerField(
        "die sizes",
        default=1,
        validators=[MinValueValidator(-3), MaxValueValidator(3)],
        help_text="Up or down from what the player buys, between d4 and d12.",
    )


class Background(Entry):
    money = models.PositiveIntegerField(
        "starting coin",
        null=True,
        blank=True,
        validators=up_to(MOST_COIN),
        help_text="Empty: as in the starting parameters.",
    )
    contact = models.CharField(
        "suggested relationship",
        max_length=60,
        blank=True,
        help_text="Takes the 1d6 relationship if the player names nobody.",
    )
    faction = models.CharField(
        "tie to a faction", max_length=60, blank=True, help_text="One more relationship, at 1d4."
    )

    @property
    def summary(self) -> str:
        return "" if self.money is None else f"{self.money} coin"


class Belonging(Part):
    entry = models.ForeignKey(Background, models.CASCADE, related_name="belongings")
    item = models.CharField(max_length=60)
    dice = DiceField(blank=True, help_text="Empty: as in the table of items, or else 1d4.")

    refers_to = {"item": "compendium.Item"}


class Start(Entry):
    extra_xp = models.SmallIntegerField(
        "extra XP",
        default=0,
        validators=[MinValueValidator(-1000), MaxValueValidator(1000)],
        help_text="Added to the starting XP in the house rules, which is 30 unless changed.",
    )
    money = models.PositiveIntegerField("coin", default=10, validators=up_to(MOST_COIN))
    rations = models.PositiveSmallIntegerField("days of food", default=3, validators=up_to(99))
    water = models.PositiveSmallIntegerField("days of water", default=3, validators=up_to(99))
    free_items = models.PositiveSmallIntegerField(
        default=3, validators=up_to(MOST_FREE_ITEMS), help_text="Besides a background's."
    )
    relationship = models.CharField(
        "required relationship",
        max_length=60,
        blank=True,
        help_text="Everyone has it at 1d4, besides their own three.",
    )
    arc_required = models.BooleanField("a first arc is required", default=False)

    class Meta(Entry.Meta):
        verbose_name, verbose_name_plural = "set of starting parameters", "starting parameters"

    @classmethod
    def of(cls, seat: Seat) -> Self:
        return cls.in_force(seat) or cls()

    @property
    def summary(self) -> str:
        return dotted(f"{self.extra_xp:+} XP" if self.extra_xp else "", f"{self.money} coin")


class ArcPattern(Entry):
    opening = models.CharField("opening step", max_length=80)
    middle = models.CharField("middle step", max_length=80, blank=True)
    climax = models.CharField(max_length=80)
    resolution = models.CharField(max_length=80, blank=True)

    class Meta(Entry.Meta):
        verbose_name = "sample arc"


class Archetype(Entry):
    character = models.CharField("character's name", max_length=80, blank=True)
    concept = models.CharField(max_length=120, blank=True)
    might = DiceField(default="1d4")
    finesse = DiceField(default="1d4")
    grit = DiceField(default="1d4")
    intellect = DiceField(default="1d4")
    wits = DiceField(default="1d4")
    presence = DiceField(default="1d4")
    contact = models.CharField("relationship", max_length=60, blank=True)
    contact_dice = DiceField("relationship dice", default="1d6")
    arc = models.CharField("first arc", max_length=60, blank=True)

    refers_to = {"arc": "compendium.ArcPattern"}

    class Meta(Entry.Meta):
        verbose_name = "ready-made character"

    @property
    def summary(self) -> str:
        return self.character


class SheetLine(Part):
    entry = models.ForeignKey(Archetype, models.CASCADE, related_name="lines")
    kind = models.CharField(
        max_length=10, choices=[(kind.value, kind.title()) for kind in (Kind.SKILL, Kind.ITEM)]
    )
    name = models.CharField(max_length=60)
    dice = DiceField()

    class Meta(Part.Meta):
        verbose_name, verbose_name_plural = "skill or item", "skills and items"
