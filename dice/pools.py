"""Pools of dice that have not been rolled yet, as the odds see them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate

from dice.bounds import LARGEST_FACE
from dice.search import MAX_DICE

Sides = Sequence[int]  # What each side of one die is worth. A die fixed in advance has one side.

_TERM = re.compile(r"\s*([0-9]{0,4})d([0-9]{1,4})\s*", re.IGNORECASE)


def read_pool(pool: str) -> list[Sides]:
    """Read dice added together. Raises ValueError for anything else."""
    terms = []
    for text in pool.split("+"):
        if not (term := _TERM.fullmatch(text)) or not (count := int(term[1] or 1)):
            raise ValueError(f"A pool is dice added together, like 3d8 + 2d6, not {pool!r}.")
        terms.append((count, int(term[2])))
    check_pool(terms)
    return [range(1, size + 1) for count, size in terms for _ in range(count)]


def check_pool(terms: Sequence[tuple[int, int]]) -> None:
    """Raise ValueError unless odds can be given for these counts and sizes of dice."""
    for count, size in terms:
        if count < 0 or not 1 <= size <= LARGEST_FACE:
            raise ValueError(f"Odds need dice of 1 to {LARGEST_FACE} sides, not {count}d{size}.")
    if (total := sum(count for count, _ in terms)) > MAX_DICE:
        raise ValueError(f"A pool holds up to {MAX_DICE} dice, not {total}.")


def capped(dice: Iterable[Sides], most: int) -> list[Sides]:
    """Merge the faces that meet every need alone, since nothing tells them apart."""
    return [[min(face, most) for face in sides] for sides in dice]


def totals(dice: Iterable[Sides]) -> dict[int, int]:
    """Count the ways to roll each total."""
    lowest, ways = 0, [1]
    for sides in dice:
        tally, low, high = Counter(sides), min(sides), max(sides)
        # A die's tally is flat but for a few jumps, so add only the jumps, then a running sum.
        jumps = [0] * (len(ways) + high - low + 1)
        for worth in range(low, high + 2):
            if jump := tally[worth] - tally[worth - 1]:
                for i, count in enumerate(ways, worth - low):
                    jumps[i] += jump * count
        lowest, ways = lowest + low, list(accumulate(jumps[:-1]))
    return dict(enumerate(ways, lowest))
