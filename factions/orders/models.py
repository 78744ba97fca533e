"""What a faction does, as against what it is: its orders, how far it is trusted, and its past."""

from typing import Self, cast

from django.db import models
from django.db.models import Q

from campaigns.clocks.models import Clock
from campaigns.core.models import Seat, Tracked
from campaigns.core.visibility import GM, Audience
from characters.rolldown.advancement.models import Arc
from characters.rolldown.crafting.rules import TIERS
from characters.rolldown.sheet.models import Actor, Pool
from factions.holdings.rules import Sort
from factions.roster.models import Faction
from factions.turns.models import Leader
from factions.turns.rules.state import Action, Mode
from factions.turns.rules.wording import the

ACTIONS = {
    Action.ADVANCE.value: "Advance an arc",
    Action.ATTACK.value: "Attack",
    Action.REPLENISH.value: "Replenish",
    Action.RECRUIT.value: "Recruit",
    Action.BUILD.value: "Build",
    Action.CRAFT.value: "Craft or research",
    Action.AID.value: "Send aid",
    Action.BEFRIEND.value: "Befriend",
    Action.REST.value: "Rest for the turn",
}
MODES = {
    Mode.REVIEW.value: "Review first",
    Mode.AUTOMATIC.value: "Automatic",
    Mode.PAUSED.value: "Paused",
}


class Conduct(Tracked):
    """A faction with no row is reviewed first."""

    faction = models.OneToOneField(Faction, models.CASCADE, related_name="conduct")
    mode = models.CharField("turns", max_length=10, choices=MODES, default=Mode.REVIEW.value)
    reveals = models.BooleanField("reveals its portents", default=True)

    topic = "factions"

    class Meta(Tracked.Meta):
        verbose_name = "faction's mode"
        constraints = [models.CheckConstraint(condition=Q(mode__in=list(MODES)), name="mode_known")]

    def __str__(self) -> str:
        return str(self.faction)


class Memory(Tracked):
    """Kept by accepted turns, for the next to read."""

    faction = models.OneToOneField(Faction, models.CASCADE, related_name="memory")
    grudges = models.JSONField(default=list)  # The keys of those it has yet to answer (R57).
    deeds = models.JSONField(default=list)

    topic = "factions"

    class Meta(Tracked.Meta):
        verbose_name = "faction's history"

    def __str__(self) -> str:
        return f"what {self.faction} remembers"


class Order(Tracked):
    """FAC-4. Whatever it leaves empty, the turn chooses."""

    faction = models.ForeignKey(Faction, models.CASCADE, related_name="orders")
    action = models.CharField(max_length=10, choices=ACTIONS)
    standing = models.BooleanField(default=False)
    leader = models.ForeignKey(Leader, models.CASCADE, null=True, blank=True, related_name="+")
    other = models.ForeignKey(Faction, models.CASCADE, null=True, blank=True, related_name="+")
    borrower = models.ForeignKey(Actor, models.CASCADE, null=True, blank=True, related_name="+")
    resource = models.ForeignKey(Pool, models.CASCADE, null=True, blank=True, related_name="+")
    arc = models.ForeignKey(Arc, models.CASCADE, null=True, blank=True, related_name="+")
    name = models.CharField(max_length=60, blank=True)
    sort = models.CharField(max_length=10, blank=True, choices={s.value: s.title() for s in Sort})
    # R61: a project has a tier and a clock, and stands until the clock is full.
    tier = models.CharField(
        max_length=15, blank=True, choices={k: t.name for k, t in TIERS.items()}
    )
    clock = models.OneToOneField(Clock, models.CASCADE, null=True, blank=True, related_name="+")
    stronghold = models.BooleanField(default=False)
    pool = models.JSONField(default=list, blank=True)  # Keys of the sources to roll.
    target = models.PositiveSmallIntegerField(null=True, blank=True)
    minimum = models.PositiveSmallIntegerField(null=True, blank=True)
    shared = models.BooleanField(default=False)  # With the players who lead the faction.
    spent = models.BooleanField(default=False)
    report = models.CharField(max_length=500, blank=True)  # How it went, the last time.

    topic = "factions"

    class Meta(Tracked.Meta):
        constraints = [
            models.CheckConstraint(condition=Q(action__in=list(ACTIONS)), name="action_known"),
            models.CheckConstraint(
                condition=Q(tier="", clock=None, stronghold=False)
                | Q(tier__in=list(TIERS), clock__isnull=False, standing=False),
                name="projects_have_clocks",
            ),
            models.CheckConstraint(
                condition=~Q(other=models.F("faction")), name="no_order_against_itself"
            ),
        ]

    def __str__(self) -> str:
        whom = the(str(self.other or self.borrower or self.name))
        match self.action:
            case Action.ADVANCE if self.arc:
                return f"Advance “{self.arc}”"
            case Action.ATTACK:
                return f"Attack {whom}" + (f": {self.resource}" if self.resource else "")
            case Action.AID:
                return f"Lend {self.resource} to {whom}"
            case Action.CRAFT:
                return f"Work on {whom}"
            case Action.REPLENISH if self.resource:
                return f"Replenish {self.resource}"
        return f"{self.get_action_display()} {whom}".strip()

    @classmethod
    def visible_to(cls, seat: Seat) -> models.QuerySet[Self]:
        seen = Q(room=seat.room_id, archived=False, faction__archived=False)
        if not seat.viewer.sees(GM):
            named = Q(other=None) | seat.viewer.filter("other__audience")
            seen &= named & seat.viewer.filter("faction__actor__audience") & Q(shared=True)
        return cast(models.QuerySet[Self], cls._default_manager.filter(seen))

    @classmethod
    def in_full(cls, seat: Seat) -> models.QuerySet["Order"]:
        related = "other", "borrower__record", "resource", "arc", "clock"
        return cls.visible_to(seat).select_related(
            *related, "leader__actor__record", "leader__branch"
        )

    @property
    def readers(self) -> Audience:
        return self.faction.insiders if self.shared else GM


class RedLine(Tracked):
    """An action that would cross it is held for the GM. It names exactly one thing."""

    faction = models.ForeignKey(Faction, models.CASCADE, null=True, blank=True, related_name="+")
    resource = models.ForeignKey(Pool, models.CASCADE, null=True, blank=True, related_name="+")
    arc = models.ForeignKey(Arc, models.CASCADE, null=True, blank=True, related_name="+")
    words = models.CharField(max_length=60, blank=True)

    topic = "factions"

    class Meta(Tracked.Meta):
        constraints = [
            models.CheckConstraint(
                condition=Q(faction__isnull=False, resource=None, arc=None, words="")
                | Q(faction=None, resource__isnull=False, arc=None, words="")
                | Q(faction=None, resource=None, arc__isnull=False, words="")
                | Q(faction=None, resource=None, arc=None) & ~Q(words=""),
                name="red_line_names_one_thing",
            )
        ]

    def __str__(self) -> str:
        if self.faction:
            return f"Never attack {the(self.faction.name)}"
        if self.resource:
            return f"Never touch {self.resource} ({self.resource.actor})"
        if self.arc:
            return f"Stop before the last step of “{self.arc}”"
        return f"Stop at any mention of “{self.words}”"

    @classmethod
    def in_full(cls, seat: Seat) -> models.QuerySet[Self]:
        return cls.visible_to(seat).select_related("faction", "resource__actor__record", "arc")
