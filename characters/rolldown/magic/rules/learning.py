"""Learning a spell by study, and mastering it by use."""

from enum import StrEnum

from campaigns.core.refusal import Refused
from characters.rolldown.sheet.rules import Kind, Source

from .spells import Block

PRICE = 2  # XP-9
LEGENDARY = 11
STUDY_STATS = ("Intellect", "Wits")
CLOCKS = {7: 3, 9: 5, 11: 7, 13: 10}
FIRST_MILESTONE = 10


class Setback(StrEnum):
    BREAK = "break"
    WEAR = "wear"
    MISCAST = "miscast"


class Mastery(StrEnum):
    COMPLEXITY = "complexity"
    MINIMUM = "minimum"


def needs_arc(block: Block) -> bool:
    """XP-9."""
    return block.needs_arc or block.complexity >= LEGENDARY


def segments(complexity: int) -> int:
    """MAG-3, R24: by the unmodified complexity, rounded up to a row of the table."""
    return next((size for row, size in CLOCKS.items() if complexity <= row), max(CLOCKS.values()))


def study_target(complexity: int, *, taught: bool, archaic: bool) -> int:
    """MAG-4, MAG-5, R24: the two stack."""
    return max(1, complexity - 2 * taught + 2 * archaic)


def suits_study(block: Block, materials: list[str], source: Source) -> bool:
    """MAG-3. `materials` are the keys of the tome and the teacher."""
    if source.kind in (Kind.ITEM, Kind.RELATIONSHIP):
        return source.key in materials
    return source.name in STUDY_STATS if source.kind == Kind.STAT else block.suits(source)


def mastered(complexity: int, minimum: int, choice: Mastery) -> tuple[int, int]:
    """MAG-7: neither falls below 1."""
    if (complexity if choice == Mastery.COMPLEXITY else minimum) <= 1:
        raise Refused(f"Its {choice} cannot fall below 1.")
    if choice == Mastery.COMPLEXITY:
        return max(1, complexity - 2), minimum
    return complexity, minimum - 1


def next_milestone(milestone: int) -> int:
    """MAG-7, R26: lifetime totals of 10, 20, 40 and so on."""
    return 2 * milestone
