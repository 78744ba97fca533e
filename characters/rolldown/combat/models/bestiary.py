from django.core.exceptions import ValidationError
from django.db import models

from characters.rolldown.compendium.models import DiceField, Part, SecretEntry
from characters.rolldown.sheet.rules import STATS, Kind

from .numbers import AttackNumbers, BlockNumbers

KINDS = [(kind.value, kind.title()) for kind in (Kind.STAT, Kind.SKILL, Kind.ITEM, Kind.BUFF)]


class Creature(BlockNumbers, SecretEntry):
    """SET-9."""

    class Role(models.TextChoices):
        MONSTER = "monster"
        BEAST = "beast"
        OUTLAW = "outlaw"
        NPC = "npc", "NPC"

    class Threat(models.TextChoices):
        MINOR = "minor", "Minor: one for each character"
        SERIOUS = "serious", "Serious: one for two characters"
        DEADLY = "deadly", "Deadly: one for the whole party"

    role = models.CharField(max_length=10, choices=Role, default=Role.MONSTER)
    threat = models.CharField(max_length=10, choices=Threat, default=Threat.MINOR)

    for_gm = ("loot", "notes")

    class Meta(SecretEntry.Meta):
        verbose_name, verbose_name_plural = "bestiary entry", "bestiary"

    @property
    def summary(self) -> str:
        wounds = f"{self.wounds} wound{'s' * (self.wounds > 1)}"
        return f"{self.threat}, {wounds if self.simplified else 'full stats'}"


class CreatureAttack(AttackNumbers, Part):
    entry = models.ForeignKey(Creature, models.CASCADE, related_name="attacks")

    class Meta(Part.Meta):
        verbose_name = "attack"


class CreatureDice(Part):
    entry = models.ForeignKey(Creature, models.CASCADE, related_name="sources")
    kind = models.CharField(max_length=15, choices=KINDS, default=Kind.STAT.value)
    name = models.CharField(
        max_length=60, help_text=f"A stat is one of {', '.join(STATS)}. One left out is 1d4."
    )
    dice = DiceField(default="2d6")

    class Meta(Part.Meta):
        verbose_name, verbose_name_plural = "source of dice", "dice, for an enemy with stats"

    def clean(self) -> None:
        if self.kind == Kind.STAT:
            self.name = self.name.strip().title()
            if self.name not in STATS:
                raise ValidationError({"name": f"A stat is one of {', '.join(STATS)}."})
