"""What a draft is made of. The world's rules give these values, and change nothing themselves."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from random import Random
from typing import Any, ClassVar

import msgspec

import dice
from campaigns.rolls.faces import Bunch

HEADLINES, FADING = 5, 0.6


class Effect(msgspec.Struct, frozen=True, tag=True):
    """A relative change to play state. Stored under its class's name, for good."""

    cosmetic: ClassVar[bool] = False  # It only keeps words, so no result turns on it.

    def describe(self) -> str:
        """The change as before → after, for the GM. Empty for mere bookkeeping."""
        raise NotImplementedError


class TickClock(Effect, frozen=True):
    clock: str
    name: str
    segments: int
    before: int
    by: int

    def describe(self) -> str:
        return f"{self.name}: {self.before} → {self.before + self.by} of {self.segments}"


@dataclass(frozen=True)
class Knob:
    """One thing about an item that the GM may edit: a number, a choice or some words."""

    name: str
    label: str
    value: int | str
    bounds: tuple[int, int] = (0, 0)  # Of the number, or of the words' length.
    options: tuple[tuple[str, str], ...] = ()
    ask: str = ""  # The button for words that the rules leave to the GM, until they are written.


@dataclass(frozen=True)
class Item:
    subject: str
    order: str  # What was attempted, and why.
    truth: str
    portent: str = ""
    dice: tuple[Bunch, ...] = ()
    reads: tuple[tuple[str, str], ...] = ()  # Each value that it leaned on, by name.
    effects: tuple[Effect, ...] = ()
    routine: bool = False
    about: str = ""  # The key of the row that it concerns.
    label: str = ""  # What kind of result it is, in a word or two.
    slot: str = ""  # Names its place in the turn, whatever happens there.
    knobs: tuple[Knob, ...] = ()
    headline: str = ""
    pool: str = ""  # The dice in words,
    score: str = ""  # and what they came to.
    threat: str = ""  # What will come of it, if nobody steps in.
    weight: int = 0  # The weightiest items are the headlines.
    when: str = ""  # Which turn it belongs to, in a draft of several.
    hold: str = ""  # Why the rule itself holds it for the GM.
    automatic: bool = False  # It is accepted without a review,
    reveal: bool = False  # and then its portent is revealed.
    touches: tuple[str, ...] = ()  # Items that share one of these happen in their order.
    if_vetoed: tuple[Effect, ...] = ()
    # The rule's own notes, which it gets back in the slot's `Ruling`.
    uses: tuple[str, ...] = ()
    memo: Any = None

    @property
    def substance(self) -> object:
        return self.dice, tuple(each for each in self.effects if not each.cosmetic), self.about

    @property
    def changes(self) -> list[str]:
        return [words for effect in self.effects if (words := effect.describe())]


class Verdict(StrEnum):
    PENDING = "pending"
    HELD = "held"
    ACCEPTED = "accepted"
    VETOED = "vetoed"


@dataclass(frozen=True)
class Ruling:
    """What the GM has made of one item so far."""

    verdict: Verdict = Verdict.PENDING
    rerolls: int = 0
    edits: Mapping[str, Any] = field(default_factory=dict)
    about: str = ""
    touches: tuple[str, ...] = ()
    uses: tuple[str, ...] = ()
    memo: Any = None


@dataclass
class Slot:
    """How a rule makes one item: the dice that it rolls, and the GM's say in the result."""

    name: str
    seed: str
    ruling: Ruling
    # False once it is accepted, and so already in the world, or vetoed. The rule then skips it.
    is_open: bool
    knobs: list[Knob] = field(default_factory=list)

    @property
    def is_held(self) -> bool:
        """A held item is worked out like any other, but no later one may lean on it."""
        return self.ruling.verdict == Verdict.HELD

    def dice(self, roll: str) -> dice.Rng:
        """The same name gives the same dice, until the item is rerolled."""
        return Random(f"{self.seed} {self.name} {self.ruling.rerolls} {roll}")

    def number(self, name: str, label: str, value: int, low: int, high: int) -> int:
        value = max(low, min(high, self.ruling.edits.get(name, value)))
        self.knobs.append(Knob(name, label, value, (low, high)))
        return value

    def words(
        self, name: str, label: str, value: str, longest: int, *, ask: str = "", shortest: int = 1
    ) -> str:
        if name in self.ruling.edits:
            value, ask = self.ruling.edits[name], ""
        self.knobs.append(Knob(name, label, value[:longest], (shortest, longest), ask=ask))
        return value[:longest]

    def choice(self, name: str, label: str, value: str, options: Mapping[str, str]) -> str:
        if self.ruling.edits.get(name) in options:
            value = self.ruling.edits[name]
        self.knobs.append(Knob(name, label, value, options=tuple(options.items())))
        return value

    def propose(self, item: Item) -> Item:
        truth = self.words("truth", "What really happens", item.truth, 500)
        portent = self.words("portent", "What the players notice", item.portent, 500, shortest=0)
        return replace(item, truth=truth, portent=portent, slot=self.name, knobs=tuple(self.knobs))


@dataclass(frozen=True)
class Review:
    """A draft's dice and the GM's rulings. With only a seed, it accepts everything as it comes."""

    seed: str
    rulings: Mapping[str, Ruling] = field(default_factory=dict)
    only: frozenset[str] | None = None  # Work out these slots, as if no other were open.
    on_hold: frozenset[str] = frozenset()  # The `uses` of what other drafts are holding.

    def slot(self, name: str) -> Slot:
        ruling = self.rulings.get(name, Ruling())
        undecided = ruling.verdict in (Verdict.PENDING, Verdict.HELD)
        return Slot(name, self.seed, ruling, undecided and (self.only is None or name in self.only))


def overtaken(drafted: list[Item], today: list[Item]) -> list[str]:
    """Why a draft no longer fits the table: nothing, if the same dice would give it again."""

    def substance(items: list[Item]) -> dict[str, object]:
        return {item.slot: (item.substance, item.reads) for item in items}

    def first_readings(items: list[Item]) -> dict[str, str]:
        return {name: value for item in reversed(items) for name, value in item.reads}

    if substance(drafted) == substance(today):
        return []
    then, now = first_readings(drafted), first_readings(today)
    moved = [
        f"{name} was {value}, and would now be {now[name]}."
        for name, value in reversed(then.items())
        if now.get(name, value) != value
    ]
    return moved or ["Something that it depends on has been added, changed or put away."]


def builds_on(item: Item, earlier: Sequence[Item]) -> list[Item]:
    """Those of the earlier items that must happen first, in their order."""
    touched, needed = set(item.touches), []
    for each in reversed(earlier):
        if touched.intersection(each.touches):
            touched.update(each.touches)
            needed.append(each)
    return needed[::-1]


def unreviewed(undecided: Sequence[Item], held: Collection[str]) -> set[str]:
    """The slots of the automatic items that need not wait behind one that the GM is to decide."""
    waiting, free = set[str](), set()
    for item in undecided:
        if item.automatic and item.slot not in held and waiting.isdisjoint(item.touches):
            free.add(item.slot)
        else:
            waiting.update(item.touches)
    return free


def front_page(items: Sequence[Item]) -> set[str]:
    """The slots of the weightiest items. A subject counts for less each time, so all are heard."""
    news = [item for item in items if not item.routine]
    heard, slots = Counter[str](), set[str]()
    while news and len(slots) < HEADLINES:
        item = max(news, key=lambda each: each.weight * FADING ** heard[each.subject])
        news.remove(item)
        heard[item.subject] += 1
        slots.add(item.slot)
    return slots


def choose(lines: Sequence[str], rng: dice.Rng, stale: frozenset[str] = frozenset()) -> str:
    """A random line, passing over the `stale` ones while there are others."""
    if not lines:
        return ""
    start = rng.randint(0, len(lines) - 1)
    fresh = (line for line in (*lines[start:], *lines[:start]) if line not in stale)
    return next(fresh, lines[start])
