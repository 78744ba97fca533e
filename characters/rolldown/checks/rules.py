"""The one check (DICE-1 to DICE-5). A player's roll and a faction's action both come through it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import dice
from campaigns.core.refusal import Refused
from campaigns.core.words import counted
from campaigns.rolls.faces import Bunch, Face
from characters.rolldown.sheet.rules import Kind, Source

SLOTS = (Kind.STAT, Kind.SKILL, Kind.ITEM, Kind.RELATIONSHIP)
TARGETS = {5: "Trivial", 7: "Easy", 9: "Moderate", 11: "Hard", 13: "Heroic"}
MOST_DICE = 60


@dataclass(frozen=True)
class Throw:
    source: Source
    faces: tuple[int, ...]

    @property
    def depletes(self) -> bool:
        """DICE-5, R4: one step however many 1s, grouped or not."""
        return 1 in self.faces


@dataclass(frozen=True)
class Result:
    throws: tuple[Throw, ...]
    target: int
    minimum: int
    groups: tuple[tuple[int, ...], ...]
    spare: tuple[int, ...]

    @property
    def succeeded(self) -> bool:
        """DICE-3, R3."""
        return len(self.groups) >= max(1, self.minimum)

    @property
    def margin(self) -> int:
        return max(0, len(self.groups) - self.minimum)

    @property
    def depleted(self) -> tuple[Source, ...]:
        return tuple(throw.source for throw in self.throws if throw.depletes)

    @property
    def verdict(self) -> str:
        groups = counted(len(self.groups), "group")
        if not self.succeeded:
            return f"Failure: {groups} of the {max(1, self.minimum)} needed"
        return f"Success: {groups}" + (f", margin {self.margin}" if self.minimum else "")

    @property
    def bunches(self) -> tuple[Bunch, ...]:
        """The groups and then the spare dice, each die traced back to its source."""
        showing = defaultdict(list)
        for throw in self.throws:
            for face in throw.faces:
                source = throw.source
                showing[face].append(Face(source.size, str(face), source.kind, source.name))

        def take(faces: tuple[int, ...]) -> tuple[Face, ...]:
            return tuple(showing[face].pop() for face in faces)

        groups = [Bunch(take(group), str(sum(group)), scores=True) for group in self.groups]
        return (*groups, *([Bunch(take(self.spare), "spare")] if self.spare else []))


def throw(sources: Sequence[Source], rng: dice.Rng) -> tuple[Throw, ...]:
    """DICE-1, R1: one source to a slot, and none that is exhausted."""
    for kind, filled in Counter(source.kind for source in sources).items():
        if kind in SLOTS and filled > 1:
            raise Refused(f"A pool has room for one {kind}.")
    for source in sources:
        if source.exhausted:
            raise Refused(f"{source.name} is exhausted, and gives no dice.")
    total = sum(source.count for source in sources)
    if not total:
        raise Refused("Choose at least one source of dice.")
    if total > MOST_DICE:
        raise Refused(f"That is {total} dice. A pool holds {MOST_DICE} at most.")
    return tuple(
        Throw(source, tuple(rng.randint(1, source.size) for _ in range(source.count)))
        for source in sources
    )


def read(throws: Iterable[Throw], target: int, minimum: int) -> Result:
    """DICE-2, DICE-3: group the dice as well as they can be."""
    throws = tuple(throws)
    best = dice.best_grouping([face for throw in throws for face in throw.faces], target)
    return Result(throws, target, minimum, best.groups, best.spare)
