"""The constellation. Stars are 0 to 15 in reading order, and a set of them is a bitmask."""

from functools import cache
from typing import Final

SIDE: Final = 4
STARS: Final = 16
SKY: Final = 0xFFFF

# DS-8: three in a row or a column, with no gap.
LINES: Final = tuple(
    [0b111 << (SIDE * row + column) for row in range(SIDE) for column in range(2)]
    + [0x111 << (SIDE * row + column) for row in range(2) for column in range(SIDE)]
)


def members(stars: int) -> list[int]:
    return [star for star in range(STARS) if stars >> star & 1]


def star_name(star: int) -> str:
    """Column letter and row number, from A1 at the top left."""
    return f"{'ABCD'[star % SIDE]}{star // SIDE + 1}"


def speaks_name(stars: int, goal: int) -> bool:
    """DS-8: enough stars, or three in a line."""
    return stars.bit_count() >= goal or any(stars & line == line for line in LINES)


@cache
def deciders(stars: int, goal: int) -> int:
    """The stars of which any one would complete the name of whoever holds these."""
    return sum(1 << star for star in members(SKY & ~stars) if speaks_name(stars | 1 << star, goal))
