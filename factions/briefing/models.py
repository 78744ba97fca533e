from dataclasses import replace
from typing import Any

import msgspec
from django.db import models
from django.db.models import Q

from campaigns.core.models import Seat, Tracked
from campaigns.core.visibility import AudienceField

from . import rules
from .procedures import EFFECTS, PROCEDURES, Procedure
from .rules import Verdict

PENDING = Q(verdict=Verdict.PENDING, lapsed=False)
HELD = Q(verdict=Verdict.HELD, lapsed=False)
REWORKED = "Worked out again"


class Draft(Tracked):
    """What the world would do."""

    title = models.CharField(max_length=80)
    seed = models.CharField(max_length=40)
    terms = models.JSONField(default=dict)
    snapshot = models.JSONField(default=dict)
    drafted_at = models.DateTimeField()
    reviewed = models.BooleanField(default=False)  # No item is pending, though some may be held.
    # Later verdicts lean on earlier ones. Counting them makes undo take the latest first.
    verdicts = models.PositiveSmallIntegerField(default=0)

    topic = "drafts"

    def __str__(self) -> str:
        return f"the draft “{self.title}”"

    @classmethod
    def undecided(cls, seat: Seat) -> models.QuerySet["Draft"]:
        holding = DraftItem.visible_to(seat).filter(HELD).values("draft")
        return cls.visible_to(seat).filter(Q(reviewed=False) | Q(pk__in=holding))

    @property
    def procedure(self) -> Procedure:
        return PROCEDURES[self.room.game]

    @property
    def rows(self) -> list["DraftItem"]:
        """In the order that they apply. One that lapsed before the GM ruled on it is left out."""
        rows = (row for row in self.items.all() if not row.lapsed or row.verdict == Verdict.HELD)
        return sorted(rows, key=lambda row: row.place)

    @property
    def pending(self) -> list["DraftItem"]:
        return [row for row in self.rows if row.verdict == Verdict.PENDING]

    @property
    def outcome(self) -> str:
        verdicts = {row.verdict for row in self.rows}
        return Verdict(verdicts.pop()).title() if len(verdicts) == 1 else "Reviewed"

    @property
    def begun(self) -> bool:
        """Until its first verdict a draft follows the table. From then its snapshot stands."""
        return any(row.verdict != Verdict.PENDING for row in self.items.all())

    def leading_to(self, row: "DraftItem") -> list["DraftItem"]:
        """The pending items that must happen before this one can."""
        earlier = {each.slot: each for each in self.pending if each.place < row.place}
        needed = rules.builds_on(row.item, [each.item for each in earlier.values()])
        return [earlier[item.slot] for item in needed]

    def freeze(self) -> Any:
        kept = {"snapshot": self.snapshot} if self.snapshot and self.begun else {}
        return self.procedure.freeze(Seat.world(self.room), **self.terms, **kept)

    def propose(self, world: Any = None, only: frozenset[str] | None = None) -> list[rules.Item]:
        """The items still open: this draft's dice and rulings, played on the world as it stands."""
        rows = self.items.all()
        if self.reviewed and only is None:
            only = frozenset(row.slot for row in rows if row.verdict == Verdict.HELD)
        elsewhere = DraftItem.objects.filter(HELD, room=self.room_id).exclude(draft=self)
        on_hold = frozenset(mark for row in elsewhere for mark in row.item.uses)
        review = rules.Review(self.seed, {row.slot: row.ruling for row in rows}, only, on_hold)
        return self.procedure.play(self.freeze() if world is None else world, review)

    def overtaken(self) -> list[str]:
        drafted = [row.item for row in self.rows if row.is_open]
        return rules.overtaken(drafted, self.propose()) if drafted or not self.reviewed else []


class DraftItem(Tracked):
    draft = models.ForeignKey(Draft, models.CASCADE, related_name="items")
    slot = models.CharField(max_length=60)
    place = models.PositiveSmallIntegerField(default=0)
    about = models.CharField(max_length=12, blank=True)
    data = models.JSONField()
    verdict = models.CharField(
        max_length=10,
        choices=[(each.value, each.title()) for each in Verdict],
        default=Verdict.PENDING.value,
    )
    lapsed = models.BooleanField(default=False)  # What it was about has gone.
    rerolls = models.PositiveSmallIntegerField(default=0)
    edits = models.JSONField(default=dict)
    history = models.JSONField(default=list)  # Each earlier version, and why it was replaced.

    topic = "drafts"
    _decoded: tuple[object, rules.Item] | None = None

    class Meta(Tracked.Meta):
        constraints = [models.UniqueConstraint(fields=["draft", "slot"], name="one_item_a_slot")]

    def __str__(self) -> str:
        return self.item.subject

    @property
    def item(self) -> rules.Item:
        """Decoded once for each `data`, which is replaced and never changed in place."""
        if self._decoded is None or self._decoded[0] is not self.data:
            self._decoded = self.data, _stored(self.data)
        return self._decoded[1]

    @property
    def earlier(self) -> list[tuple[str, rules.Item]]:
        return [(why, _stored(data)) for why, data in reversed(self.history)]

    @property
    def ruling(self) -> rules.Ruling:
        ruling = rules.Ruling(Verdict(self.verdict), self.rerolls, self.edits, self.about)
        if self.lapsed:
            return ruling
        return replace(ruling, touches=self.item.touches, uses=self.item.uses, memo=self.item.memo)

    @property
    def is_open(self) -> bool:
        return self.verdict in (Verdict.PENDING, Verdict.HELD) and not self.lapsed

    @property
    def was_reworked(self) -> bool:
        return self.is_open and bool(self.history) and self.history[-1][0] == REWORKED


def _stored(data: dict[str, Any]) -> rules.Item:
    def effects(name: str) -> tuple[rules.Effect, ...]:
        return tuple(msgspec.convert(each, EFFECTS[each["type"]][0]) for each in data.get(name, ()))

    item = msgspec.convert({**data, "effects": (), "if_vetoed": ()}, rules.Item)
    return replace(item, effects=effects("effects"), if_vetoed=effects("if_vetoed"))


class Portent(Tracked):
    """The players' side of an accepted item. It holds no truth, so revealing it is safe."""

    item = models.OneToOneField(DraftItem, models.CASCADE, related_name="portent")
    heading = models.CharField(max_length=80)
    text = models.CharField(max_length=500)
    audience = AudienceField(editable=False)

    seen_by = "audience"
    topic = "portents"

    def __str__(self) -> str:
        return "a portent"


class Delegation(Tracked):
    """Automatic mode, for a game whose world takes its turn as a whole."""

    automatic = models.BooleanField(default=False)
    reveals = models.BooleanField("reveals portents", default=True)

    topic = "drafts"

    class Meta(Tracked.Meta):
        constraints = [models.UniqueConstraint(fields=["room"], name="one_delegation_a_room")]

    def __str__(self) -> str:
        return "the world's turns"
