"""A source of dice: what it is, and how people write it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from campaigns.core.refusal import Refused
from dice import steps

STATS = ("Might", "Finesse", "Grit", "Intellect", "Wits", "Presence")
MOST_DICE = 12
# STAT-3: the contested dice for none, one, two and three exhausted stats.
HINDRANCE = ((), (4,), (6, 6), (8, 8, 8))


class Kind(StrEnum):
    STAT = "stat"
    SKILL = "skill"
    ITEM = "item"
    RELATIONSHIP = "relationship"
    BUFF = "buff"
    DEBUFF = "debuff"
    RESOURCE = "resource"


@dataclass(frozen=True)
class Source:
    key: str
    name: str
    kind: Kind
    count: int
    size: int
    maximum: int
    consumable: bool = False
    rechargeable: bool = False
    momentum: bool = False

    @property
    def exhausted(self) -> bool:
        return self.size == steps.EXHAUSTED

    @property
    def steps_down(self) -> int:
        return steps.steps_between(self.size, self.maximum)

    @property
    def dice(self) -> str:
        return written(self.count, self.size)

    @property
    def spent(self) -> bool:
        """GEAR-2, R9: exhausted, and not the kind of thing that comes back."""
        fleeting = self.kind in (Kind.BUFF, Kind.DEBUFF) and not self.rechargeable
        return self.exhausted and (self.consumable or fleeting)

    def stepped(self, by: int) -> "Source":
        return replace(self, size=steps.step(self.size, by, self.maximum))


def _exhausted_stats(sources: Iterable[Source]) -> int:
    return sum(source.kind == Kind.STAT and source.exhausted for source in sources)


def hindrance(stats: Iterable[Source]) -> tuple[int, ...]:
    """STAT-3, R11: the sizes of the contested dice in every roll. Only stats are counted."""
    return HINDRANCE[min(_exhausted_stats(stats), len(HINDRANCE) - 1)]


def unconscious(stats: Iterable[Source]) -> bool:
    """STAT-3, R11: four stats or more are exhausted."""
    return _exhausted_stats(stats) >= len(HINDRANCE)


def written(count: int, size: int) -> str:
    return f"{count}d{size}" if size else "exhausted"


def read_dice(text: str) -> tuple[int, int]:
    """The count and size in `2d6`, `D8` or `3 d 10`."""
    match = re.fullmatch(r"(\d{0,4})d(\d{1,4})", "".join(text.lower().split()))
    if match is None:
        raise Refused("Write dice as a count and a size, like 2d6.")
    count, size = int(match[1] or 1), int(match[2])
    if size == steps.EXHAUSTED or size not in steps.LADDER:
        raise Refused(f"There is no d{size} here. Use d4, d6, d8, d10, d12 or d20.")
    if not 1 <= count <= MOST_DICE:
        raise Refused(f"One source holds 1 to {MOST_DICE} dice.")
    return count, size
