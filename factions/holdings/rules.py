"""A faction's resources: their kinds, what a loan or a fallen stronghold leaves, and prices."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from characters.rolldown.advancement.rules import TRACKS, Track
from characters.rolldown.sheet.rules import Kind, Source
from dice.steps import EXHAUSTED, step, steps_between

# FAC-13
GROWTH = {
    Kind.RESOURCE: Track(die=3, size=4, most_dice=4, largest=12, capstone=0),
    Kind.RELATIONSHIP: replace(TRACKS[Kind.RELATIONSHIP], capstone=0),
}
NEW_RESOURCE, NEW_RELATIONSHIP, PROMOTION, INTEGRATION = 3, 2, 4, 5


class Sort(StrEnum):
    """FAC-2."""

    PERSONNEL = "personnel"
    FACILITY = "facility"
    ASSET = "asset"
    INFLUENCE = "influence"


@dataclass(frozen=True)
class Lent:
    """R65: the borrower's dice. A detachment's have left home; a backing's are a copy."""

    detached: bool
    count: int
    size: int


def at_hand(source: Source, lent: Lent | None, *, housed: bool = True) -> Source:
    """R63, R65: the dice that its owner can roll. Exhausted, if there are none."""
    if not housed or (lent and lent.detached and lent.count >= source.count):
        return replace(source, size=EXHAUSTED)
    if lent is None:
        return source
    if lent.detached:
        return replace(source, count=source.count - lent.count)
    return replace(source, size=step(source.size, -1))


def is_spent(source: Source, lent: Lent | None) -> bool:
    """R66: exhausted at home and, if some of it is away, there too."""
    if lent is None or not lent.detached:
        return source.exhausted
    return lent.size == EXHAUSTED and (source.exhausted or lent.count >= source.count)


def strength(resources: Iterable[Source]) -> int:
    """The most that all of its resources could roll: 3d6 and 1d8 make 26."""
    return sum(source.count * source.size for source in resources)


@dataclass(frozen=True)
class Size:
    """FAC-3, FAC-17."""

    name: str
    fewest: int
    most: int | None
    dice: str

    @property
    def guidance(self) -> str:
        span = f"{self.fewest} to {self.most}" if self.most else f"{self.fewest} or more"
        return f"{span} resources, {self.dice}"


SIZES = (
    Size("Small", 2, 4, "mostly d4 and d6"),
    Size("Medium", 4, 6, "mostly d6 and d8"),
    Size("Large", 6, 8, "some of them d8 or d10"),
    Size("Very large", 6, 8, "some of them d8 or d10"),  # The book has no row of its own for it.
    Size("Massive", 8, None, "some of them d10 or d12"),
)


def size_of(leaders: int) -> Size:
    return SIZES[min(max(leaders, 1), len(SIZES)) - 1]


def steps_lost(source: Source, lent: Lent, faces: Iterable[int]) -> int:
    """R65: a detachment rejoins at the lower size, and a backing loses a step to any 1."""
    return steps_between(lent.size, source.size) if lent.detached else int(1 in faces)
