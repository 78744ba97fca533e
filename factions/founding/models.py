"""Faction templates, as a table of the compendium (SET-8). Founding one copies it."""

from django.core.exceptions import ValidationError
from django.db import models

from characters.rolldown.compendium.models import DiceField, Part, SecretEntry
from factions.holdings.rules import Sort
from factions.ties.rules import Stance

from . import rules


class FactionTemplate(SecretEntry):
    kind = models.CharField(max_length=40, blank=True, help_text="Like guild, realm or cult.")
    goal = models.CharField(max_length=200, blank=True, help_text="What it wants in the long run.")

    for_gm = ("goal", "steps")

    @property
    def summary(self) -> str:
        return self.kind

    @property
    def blueprint(self) -> rules.Blueprint:
        return rules.Blueprint(
            self.name,
            self.description[: rules.LONGEST_REPUTATION],
            self.goal,
            tuple(rules.Chief(**row.values()) for row in self.leaders.all()),
            tuple(rules.Means(**row.values()) for row in self.resources.all()),
            tuple(rules.Bond(**row.values()) for row in self.ties.all()),
            tuple(rules.Beat(**row.values()) for row in self.steps.all()),
            self.kind,
        )


class TemplateLeader(Part):
    entry = models.ForeignKey(FactionTemplate, models.CASCADE, related_name="leaders")
    name = models.CharField(max_length=80)
    stat = models.CharField(max_length=60, blank=True)
    stat_dice = DiceField(blank=True, help_text="With none, the leader rolls 2d8 + 2d6.")
    skill = models.CharField(max_length=60, blank=True)
    skill_dice = DiceField(blank=True)
    sub_faction = models.BooleanField(
        "sub-faction", default=False, help_text="The faction, or the template, of that name."
    )

    refers_to = {"name": "founding.FactionTemplate"}

    class Meta(Part.Meta):
        verbose_name = "leader"


class TemplateResource(Part):
    entry = models.ForeignKey(FactionTemplate, models.CASCADE, related_name="resources")
    name = models.CharField(max_length=60)
    sort = models.CharField("kind", max_length=10, choices=[(s.value, s.title()) for s in Sort])
    dice = DiceField()
    stronghold = models.BooleanField(default=False)
    housed_in = models.CharField(max_length=60, blank=True, help_text="A stronghold's name.")

    class Meta(Part.Meta):
        verbose_name = "resource"

    def clean(self) -> None:
        if self.sort != Sort.FACILITY and (self.stronghold or self.housed_in):
            raise ValidationError("Only a facility can be a stronghold, or be inside one.")


class TemplateTie(Part):
    entry = models.ForeignKey(FactionTemplate, models.CASCADE, related_name="ties")
    name = models.CharField("with", max_length=60)
    stance = models.CharField(max_length=10, choices=[(s.value, s.label) for s in Stance])
    dice = DiceField()
    rival = models.BooleanField(default=False)

    refers_to = {"name": "founding.FactionTemplate"}

    class Meta(Part.Meta):
        verbose_name = "relationship"


class TemplateStep(Part):
    entry = models.ForeignKey(FactionTemplate, models.CASCADE, related_name="steps")
    arc = models.CharField(max_length=80, help_text="Steps with the same arc are taken in order.")
    text = models.CharField("step", max_length=80)
    portent = models.CharField(max_length=500, blank=True)
    done = models.BooleanField("already done", default=False)

    class Meta(Part.Meta):
        verbose_name = "arc step"
