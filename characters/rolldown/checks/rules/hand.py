"""Declaring and throwing: which dice are in a check, for it and against it."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import dice
from campaigns.core.refusal import Refused
from campaigns.core.words import counted
from characters.rolldown.sheet.rules import Kind, Source, hindrance

SLOTS = (Kind.STAT, Kind.SKILL, Kind.ITEM, Kind.RELATIONSHIP)
MOST_IN_A_CHECK = 60


@dataclass(frozen=True)
class Throw:
    """One source's part in a check. It has `faces` once it is thrown, the pushed ones last."""

    source: Source
    paced: int = 0
    pushed: int = 0
    faces: tuple[int, ...] = ()

    @property
    def rolled(self) -> int:
        return self.source.count - self.paced - self.pushed

    @property
    def shows_a_1(self) -> bool:
        """DICE-6, R5: each die held back cancels a 1."""
        return self.faces.count(1) > self.paced and not self.source.lasting

    @property
    def swells(self) -> bool:
        """TRV-3, R44: a growing debuff shows its top face, once however many dice do."""
        return self.source.growing and self.source.size in self.faces

    @property
    def steps(self) -> int:
        """DICE-5, DICE-7: one step however many 1s, grouped or not, and one for each push."""
        return self.shows_a_1 + self.pushed

    @property
    def can_botch(self) -> bool:
        """R7."""
        return self.source.kind in (Kind.STAT, Kind.SKILL, Kind.ITEM, Kind.RESOURCE)


@dataclass(frozen=True)
class Demand:
    """A number that the roller's dice must cover, from a debuff or a contested die."""

    source: Source
    faces: tuple[int, ...]
    debuff: bool
    defending: bool = False  # R18: covering it cancels it, and leaving it costs no step.

    @property
    def need(self) -> int:
        return sum(self.faces)


@dataclass(frozen=True)
class Score:
    """What a roll comes to, however its dice were read."""

    groups: int
    uncovered: int = 0
    momentum: tuple[int, ...] = ()  # Die sizes, earned only if the roll succeeds.


@dataclass(frozen=True)
class Rival:
    """CBT-8: the other side of an opposed roll."""

    groups: int = 0
    dice: tuple[Throw, ...] = ()  # In place of `groups`: defending dice, which can be cancelled.
    awaited: bool = False  # A defender has yet to roll.
    attacking: bool = False
    cancels: tuple[int, ...] = ()  # The defender's dice that it has cancelled, by their places.


@dataclass(frozen=True)
class Hand:
    own: tuple[Throw, ...]
    debuffs: tuple[Throw, ...] = ()
    contested: tuple[Throw, ...] = ()
    per_die: bool = False  # H1
    best_only: bool = False  # H2
    # Real dice that were grouped on the table. Of their faces, only the 1s are known.
    totals: Score | None = None
    rival: Rival | None = None
    veiled: bool = False  # The target and the minimum are the GM's secret.
    bracing: bool = False  # It succeeds by covering every contested die, whatever its groups.

    @property
    def throws(self) -> tuple[Throw, ...]:
        return (*self.own, *self.debuffs, *self.contested)

    @property
    def size(self) -> int:
        return sum(each.source.count - each.paced for each in self.own)

    @property
    def faces(self) -> tuple[int, ...]:
        """The roller's dice. A grouping names each by its place here."""
        return tuple(face for each in self.own for face in each.faces)

    @property
    def demands(self) -> tuple[Demand, ...]:
        """DICE-11, DICE-12: the debuffs' targets (R9, H1), and then each contested die (R10)."""

        def singly(throws: tuple[Throw, ...], debuff: bool) -> list[Demand]:
            return [Demand(each.source, (face,), debuff) for each in throws for face in each.faces]

        summed = [Demand(each.source, each.faces, True) for each in self.debuffs]
        debuffs = singly(self.debuffs, True) if self.per_die else summed
        guard = self.rival.dice if self.rival else ()
        defending = (Demand(each.source, each.faces, False, defending=True) for each in guard)
        return (*debuffs, *singly(self.contested, False), *defending)

    def joined(
        self,
        own: Iterable[Throw] = (),
        debuffs: Iterable[Throw] = (),
        contested: Iterable[Throw] = (),
    ) -> "Hand":
        return replace(
            self,
            own=(*self.own, *own),
            debuffs=(*self.debuffs, *debuffs),
            contested=(*self.contested, *contested),
        )

    def each(self, change: Callable[[Throw], Throw]) -> "Hand":
        """Change every throw, in the order that real dice are typed."""
        own, debuffs, contested = (
            tuple(map(change, part)) for part in (self.own, self.debuffs, self.contested)
        )
        return replace(self, own=own, debuffs=debuffs, contested=contested)


def hazard(name: str, count: int, size: int) -> Throw:
    """Contested dice that are on no sheet, and so never deplete."""
    return Throw(Source("", name, Kind.DEBUFF, count, size, size))


def hindered(sheet: Iterable[Source]) -> tuple[Throw, ...]:
    """STAT-3, R11."""
    sizes = hindrance(sheet)
    return (hazard("Hindrance", len(sizes), sizes[0]),) if sizes else ()


def can_strain(source: Source) -> bool:
    """R5, R6: what can be paced or pushed."""
    return source.kind in (Kind.STAT, Kind.SKILL, Kind.ITEM) and not source.consumable


def require_legal(hand: Hand) -> None:
    """DICE-1, DICE-6, DICE-7: the rules of a pool, any of which a GM may waive."""
    for kind, filled in Counter(each.source.kind for each in hand.own).items():
        if kind in SLOTS and filled > 1:
            raise Refused(f"A pool has room for one {kind}.")
    for each in hand.own:
        name, half = each.source.name, each.source.count // 2
        if (each.paced or each.pushed) and not can_strain(each.source):
            raise Refused(f"Only a stat, a skill or a durable item is paced or pushed, not {name}.")
        if each.paced and each.pushed:
            raise Refused(f"{name} can be paced or pushed, but not both.")
        if each.pushed > half:
            raise Refused(f"You can push half of {name} at most: {counted(half, 'die', 'dice')}.")


def require_possible(hand: Hand) -> None:
    """What no ruling can change."""
    if not hand.own:
        raise Refused("Choose at least one source of dice.")
    for each in hand.own:
        source = each.source
        if source.exhausted:
            raise Refused(f"{source.name} is exhausted, and gives no dice.")
        if each.paced >= source.count:
            raise Refused(f"Pacing must leave {source.name} at least one die.")
        if each.rolled < 0:
            raise Refused(f"{source.name} has only {counted(source.count, 'die', 'dice')}.")
    if (total := sum(each.source.count for each in hand.throws)) > MOST_IN_A_CHECK:
        raise Refused(f"That is {total} dice. A check holds {MOST_IN_A_CHECK} at most.")


def throw(hand: Hand, rng: dice.Rng) -> Hand:
    require_possible(hand)

    def thrown(each: Throw) -> Throw:
        size = each.source.size
        rolled = tuple(rng.randint(1, size) for _ in range(each.rolled))
        return Throw(each.source, each.paced, each.pushed, rolled + (size,) * each.pushed)

    return hand.each(thrown)
