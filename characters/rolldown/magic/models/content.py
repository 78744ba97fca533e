"""Magic in the compendium (SET-4): spells and their tiers, tomes and teachers."""

from dataclasses import fields

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from campaigns.clocks.models import MOST_SEGMENTS
from characters.rolldown.compendium.models import DiceField, Entry, Part
from characters.rolldown.compendium.models.base import dotted, up_to
from characters.rolldown.compendium.models.goods import MOST_COIN
from characters.rolldown.magic.rules.spells import Aim, Block, Chooser, Effect, names_in
from characters.rolldown.sheet.rules import STATS

MOST_COMPLEXITY, MOST_MINIMUM, MOST_STEPS = 30, 20, 30
AIMS = [(Aim.FOES.value, "Foes"), (Aim.FRIENDS.value, "Friends"), (Aim.NOBODY.value, "Nobody")]


class Spell(Entry):
    refers_to = {"skills": "compendium.Skill"}

    complexity = models.PositiveSmallIntegerField(
        default=7,
        validators=[MinValueValidator(1), MaxValueValidator(MOST_COMPLEXITY)],
        help_text="Its target, usually 7 to 13. From 11, learning it takes an arc.",
    )
    minimum = models.PositiveSmallIntegerField(
        "minimum groups", default=1, validators=up_to(MOST_MINIMUM)
    )
    range = models.CharField(max_length=60, blank=True, help_text="Like “20 m” or “Touch”.")
    stats = models.CharField(
        "casting stats", max_length=60, default="Intellect", help_text="Like “Intellect or Wits”."
    )
    skills = models.CharField(
        "casting skills",
        max_length=120,
        blank=True,
        help_text="Like “Arcane or Evocation”. Empty: any. A skill called Magic casts everything.",
    )
    components = models.CharField(
        max_length=200, blank=True, help_text="Materials, their cost, and who may cast it."
    )
    divine = models.BooleanField("a miracle", default=False)
    aim = models.CharField(
        "cast on",
        max_length=10,
        choices=AIMS,
        default=Aim.FOES.value,
        help_text="A foe with a full stat block rolls to resist.",
    )
    harms = models.CharField(
        max_length=60,
        default="stats",
        help_text="Where its damage can go: stats, physical, mental, armour, equipment or a name.",
    )
    resisted_with = models.CharField(
        max_length=10, choices=[(stat, stat) for stat in STATS], default="Presence"
    )
    counters = models.BooleanField("interrupts channelling", default=False)
    interrupt = DiceField(
        "interrupt dice",
        blank=True,
        help_text="These make it a channelled spell, whose tiers count segments.",
    )
    study_minimum = models.PositiveSmallIntegerField(
        default=0, validators=up_to(MOST_MINIMUM), help_text="1 or more for a secret art."
    )
    needs_arc = models.BooleanField("takes an arc to learn, whatever its complexity", default=False)
    incomplete = models.BooleanField(
        default=False, help_text="Shows it as a sketch for the GM to finish."
    )

    def clean(self) -> None:
        stats = [name.title() for name in names_in(self.stats)]
        if strange := [name for name in stats if name not in STATS]:
            problem = f"There is no stat called {strange[0]}. Choose from {', '.join(STATS)}."
            raise ValidationError({"stats": problem})
        self.stats = " or ".join(stats)

    @property
    def summary(self) -> str:
        notes = {"channelled": self.interrupt, "a sketch": self.incomplete}
        return dotted(f"complexity {self.complexity}", *(n for n, holds in notes.items() if holds))

    @property
    def block(self) -> Block:
        copied = {each.name: getattr(self, each.name) for each in fields(Block)}
        tiers = sorted((Effect(**tier.values()) for tier in self.tiers.all()), key=lambda t: t.at)
        return Block(**copied | {"tiers": tuple(tiers)})


def _steps(label: str, help_text: str = "") -> "models.PositiveSmallIntegerField[int, int]":
    return models.PositiveSmallIntegerField(
        label, default=0, validators=up_to(MOST_STEPS), help_text=help_text
    )


def _folded(title: str, *rows: str | tuple[str, str]) -> tuple[str, dict[str, object]]:
    return title, {"fields": rows, "classes": ["collapse"]}


class Tier(Part):
    """Its fields are `Effect`'s."""

    refers_to = {"summons": "combat.Creature"}
    fieldsets = [
        (None, {"fields": ["text", ("at", "targets"), ("damage", "healing")]}),
        _folded("More about damage", ("splash", "armour_damage"), ("chooser", "first")),
        _folded("More about healing", ("healing_splits", "cleanses")),
        _folded("A debuff", ("debuff", "debuff_dice"), "debuff_spreads"),
        _folded("A buff", ("buff", "buff_dice"), ("buff_defends", "reflects")),
        _folded("A summons or a wall", "summons", ("wall", "wall_dice")),
    ]

    entry = models.ForeignKey(Spell, models.CASCADE, related_name="tiers")
    at = models.PositiveSmallIntegerField(
        "reached at",
        validators=up_to(MOST_SEGMENTS),
        help_text="Groups above the minimum, from 0, or a channelled spell's segments. "
        "Only the highest tier reached applies.",
    )
    text = models.CharField("effect", max_length=200, blank=True)
    targets = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        default=1,
        validators=[MinValueValidator(1), MaxValueValidator(99)],
        help_text="How many it reaches. Empty: everyone in its area.",
    )
    damage = _steps("damage", "Steps, or wounds on a simplified enemy.")
    splash = models.PositiveSmallIntegerField(
        "damage to later targets",
        null=True,
        blank=True,
        validators=up_to(MOST_STEPS),
        help_text="Empty: the same as to the first.",
    )
    chooser = models.CharField(
        "damage placed by",
        max_length=10,
        blank=True,
        choices=[(each.value, f"The {each}") for each in Chooser],
        help_text="Empty: the player, whether dealing it or taking it.",
    )
    first = models.CharField(
        "damage starts with", max_length=10, blank=True, choices=[(stat, stat) for stat in STATS]
    )
    armour_damage = _steps("damage to armour")
    debuff = models.CharField(max_length=60, blank=True)
    debuff_dice = DiceField(blank=True)
    debuff_spreads = models.BooleanField("the debuff is on every target", default=True)
    healing = _steps("healing", "Steps restored to the neediest stat. 6 restores any.")
    healing_splits = models.BooleanField("healing may go to several stats", default=False)
    cleanses = models.BooleanField("ends debuffs", default=False)
    buff = models.CharField(max_length=60, blank=True, help_text="It lasts for the scene.")
    buff_dice = DiceField(blank=True)
    buff_defends = models.BooleanField(
        "the buff is for defence", default=False, help_text="It joins defence rolls, and no others."
    )
    reflects = _steps("damage reflected", "To an attacker, when a defence with the buff holds.")
    summons = models.CharField(max_length=60, blank=True, help_text="A name in the bestiary.")
    wall = models.CharField(max_length=60, blank=True, help_text="Like “Wall of ice, 10 m”.")
    wall_dice = DiceField("wall's integrity", blank=True)

    def clean(self) -> None:
        for name in ("buff", "debuff"):
            if bool(getattr(self, name)) != bool(getattr(self, f"{name}_dice")):
                raise ValidationError(f"A {name} needs both a name and dice.")
        if self.wall_dice and not self.wall:
            raise ValidationError("Name the wall that has that integrity.")
        if self.reflects and not (self.buff and self.buff_defends):
            raise ValidationError("Only a buff for defence can reflect damage.")


class Tome(Entry):
    """MAG-4."""

    dice = DiceField(default="1d6")
    price = models.PositiveIntegerField(
        null=True, blank=True, validators=up_to(MOST_COIN), help_text="Empty: not for sale."
    )
    archaic = models.BooleanField(default=False, help_text="Adds 2 to the target of study.")

    @property
    def summary(self) -> str:
        price = "not for sale" if self.price is None else f"{self.price} coin"
        return dotted(self.dice, price, "archaic" if self.archaic else "")


class Teacher(Entry):
    """MAG-5."""

    dice = DiceField(default="1d6")
    fee = models.PositiveIntegerField("fee for a session", default=0, validators=up_to(MOST_COIN))

    @property
    def summary(self) -> str:
        return dotted(self.dice, f"{self.fee} coin a session")
