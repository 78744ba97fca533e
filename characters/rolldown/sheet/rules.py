"""A source of dice: what it is, and how people write it."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum

from campaigns.core.refusal import Refused
from dice import steps

STATS = ("Might", "Finesse", "Grit", "Intellect", "Wits", "Presence")
MOST_DICE = 12


class Kind(StrEnum):
    STAT = "stat"
    SKILL = "skill"
    ITEM = "item"
    RELATIONSHIP = "relationship"
    BUFF = "buff"
    RESOURCE = "resource"


@dataclass(frozen=True)
class Source:
    key: str
    name: str
    kind: Kind
    count: int
    size: int
    maximum: int

    @property
    def exhausted(self) -> bool:
        return self.size == steps.EXHAUSTED

    @property
    def steps_down(self) -> int:
        return steps.steps_between(self.size, self.maximum)

    @property
    def dice(self) -> str:
        return written(self.count, self.size)

    def stepped(self, by: int) -> "Source":
        return replace(self, size=steps.step(self.size, by, self.maximum))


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
