from django.db import models
from django.db.models import Q

from campaigns.clocks.models import Clock
from campaigns.core.models import Seat, Tracked
from campaigns.core.refusal import Refused
from characters.rolldown.compendium.models import Entry
from characters.rolldown.sheet.models import Actor, Pool
from characters.rolldown.sheet.rules import STATS

from . import rules
from .rules import Work

WORKS = [(work.value, name) for work, name in rules.WORKS.items()]


class Recipe(Entry):
    """A project that is ready to declare."""

    work = models.CharField(max_length=10, choices=WORKS, default=Work.MAKE.value)
    product = models.CharField(
        max_length=60, blank=True, help_text="The finished thing, if not the recipe's own name."
    )
    dice = models.CharField(
        "quality",
        max_length=12,
        choices=[(dice, dice) for dice, _ in rules.GRADES],
        default="1d6",
        help_text="The finished thing's dice, which set the clock and the target.",
    )
    effect = models.CharField("special property", max_length=120, blank=True)
    stat = models.CharField(max_length=10, choices=[(s, s) for s in STATS], default="Finesse")
    skill = models.CharField(max_length=60, blank=True)
    materials = models.CharField(max_length=60, blank=True)
    tools = models.CharField(max_length=60, blank=True)
    intricate = models.BooleanField(default=False, help_text="Adds 1 to the minimum.")
    magical = models.BooleanField(default=False, help_text="The GM approves it before work begins.")

    refers_to = {
        "skill": "compendium.Skill",
        "materials": "compendium.Item",
        "tools": "compendium.Item",
    }

    @property
    def summary(self) -> str:
        tier = rules.tier_for(Work(self.work), self.dice)
        return f"{tier.name} · {tier.segments} segments at {tier.target}"


def _dice() -> "models.ForeignKey[Pool | None, Pool | None]":
    return models.ForeignKey(Pool, models.SET_NULL, null=True, blank=True, related_name="+")


class Project(Tracked):
    """Work in hand. It is archived when it is finished, ruined or abandoned."""

    actor = models.ForeignKey(Actor, models.CASCADE, related_name="projects")
    name = models.CharField(max_length=60)
    work = models.CharField(max_length=10, choices=WORKS)
    dice = models.CharField("quality", max_length=12)
    effect = models.CharField("special property", max_length=120, blank=True)
    clock = models.OneToOneField(Clock, models.CASCADE, related_name="+")
    target = models.PositiveSmallIntegerField()
    minimum = models.PositiveSmallIntegerField(default=0)
    stat = models.CharField(max_length=10)
    skill, tools, materials = _dice(), _dice(), _dice()
    item = _dice()  # What is being rebuilt. What is being modified is the materials.
    cost = models.PositiveIntegerField("cost of materials", default=0)
    aid = _dice()  # An assistant's die, for the next session.
    assisting = models.JSONField("keys of the skills that have assisted", default=list, blank=True)
    magical = models.BooleanField(default=False)
    approved = models.BooleanField(default=True)
    conditions = models.CharField(max_length=200, blank=True)
    # What a botch has left behind.
    contaminated = models.BooleanField(default=False)
    frustrated = models.BooleanField(default=False)
    mishap = models.BooleanField("a mishap waits for the GM", default=False)

    seen_by = "actor__audience"
    topic = "projects"

    class Meta(Tracked.Meta):
        constraints = [
            models.CheckConstraint(condition=Q(target__gte=1), name="project_target_above_zero"),
            models.CheckConstraint(
                condition=Q(approved=True) | Q(magical=True), name="only_magic_awaits_approval"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def may_be_reverted(self, seat: Seat, fields: set[str]) -> bool:
        """A check names its project by key, which Undo cannot see."""
        if "key" in fields and self.actor.checks.filter(subject=self.key, archived=False).exists():
            raise Refused(f"Work on {self} has begun since. Abandon it instead.")
        return super().may_be_reverted(seat, fields)

    @property
    def next_target(self) -> int:
        return self.target + rules.CONTAMINATION * self.contaminated

    @property
    def has_materials(self) -> bool:
        return is_usable(self.materials)

    @property
    def workshop(self) -> Pool | None:
        """Tools that the crafter has the use of, and does not own."""
        return self.tools if self.tools and self.tools.kept_for == self.key else None

    @property
    def hindrance(self) -> str:
        """Why no session can be held just now, if there is a reason."""
        reasons = {
            "Magical work waits for the GM's approval.": not self.approved,
            "The materials are used up. Work waits for more.": not self.has_materials,
            "Frustrated: the next long rest goes on something else.": self.frustrated,
        }
        return next((reason for reason, holds in reasons.items() if holds), "")


def is_usable(pool: Pool | None) -> bool:
    return bool(pool and pool.size and not pool.archived)
