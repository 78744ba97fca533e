"""The chance of each number of groups in a Rolldown roll (DICE-3)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from dice.grouping import bank
from dice.sampling import Sides, estimate
from dice.search import MAX_DICE, Faces, Search, check_roll, descending

MAX_SIDES = 20

_TERM = re.compile(r"\s*([0-9]{0,4})d([0-9]{1,4})\s*", re.IGNORECASE)


@dataclass(frozen=True)
class GroupOdds:
    """`chances[n]` is the chance of exactly `n` groups: an estimate, unless `exact`."""

    chances: tuple[Fraction, ...]
    exact: bool

    def at_least(self, groups: int) -> Fraction:
        return sum(self.chances[max(groups, 0) :], Fraction())


def group_odds(pool: str, target: int) -> GroupOdds:
    """Give the odds for a pool such as "3d8 + 2d6". Raises ValueError for a bad pool or target."""
    check_roll(target)
    return odds_of([range(1, size + 1) for size in _sizes(pool)], target)


def odds_of(dice: Sequence[Sides], target: int) -> GroupOdds:
    capped = [[min(face, target) for face in sides] for sides in dice]
    search = Search(target, 10**6)

    def groups(roll: Faces) -> int:
        search.steps += len(roll)
        banked, rest = bank(descending(roll), target)
        return len(banked) + len(search.most_groups(rest))

    chances = estimate(capped, groups, lambda: search.steps < 100_000)
    return GroupOdds(tuple(chances.get(n, Fraction()) for n in range(max(chances) + 1)), False)


def check_pool(count: int, sizes: Sequence[int]) -> None:
    """Raise ValueError unless odds can be given for this many dice, of these sizes."""
    if count > MAX_DICE:
        raise ValueError(f"A pool holds up to {MAX_DICE} dice, not {count}.")
    for size in sizes:
        if not 1 <= size <= MAX_SIDES:
            raise ValueError(f"Odds are for dice of 1 to {MAX_SIDES} sides, not a d{size}.")


def _sizes(pool: str) -> list[int]:
    terms = []
    for text in pool.split("+"):
        if not (term := _TERM.fullmatch(text)) or not (count := int(term[1] or 1)):
            raise ValueError(f"A pool is dice added together, like 3d8 + 2d6, not {pool!r}.")
        terms.append((count, int(term[2])))
    check_pool(sum(count for count, _ in terms), [size for _, size in terms])
    return [size for count, size in terms for _ in range(count)]
