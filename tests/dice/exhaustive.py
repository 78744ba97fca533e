"""Everything that a small roll can achieve, found the slow and obvious way."""

from functools import cache
from itertools import combinations
from typing import NamedTuple


class Outcome(NamedTuple):
    """Ordered as R2 prefers them."""

    debuffs_met: bool
    covered: int
    groups: int
    excess: int


def outcomes(faces, target, debuffs=(), contested=()):
    """Try every split of the dice into piles, and every choice of piles as covers."""
    found = set()
    for piles in splits(tuple(sorted(faces))):
        for size in range(len(contested) + 1):
            for chosen in combinations(contested, size):
                if after_covering(piles, chosen) is not None:
                    found.add(Outcome(not debuffs, size, 0, 0))
                if (left := after_covering(piles, (*debuffs, *chosen))) is not None:
                    groups = [pile for pile in left if pile >= target]
                    found.add(Outcome(True, size, len(groups), max([target, *groups]) - target))
    return found


@cache
def splits(faces):
    """The totals of the piles, smallest first, for each way of splitting the dice."""
    if not faces:
        return {()}
    return {
        tuple(sorted((*piles[:i], faces[0] + sum(piles[i : i + 1]), *piles[i + 1 :])))
        for piles in splits(faces[1:])
        for i in range(len(piles) + 1)
    }


def after_covering(piles, needs):
    """Spend the smallest pile that will do on each need. None if some need has no such pile."""
    left = list(piles)
    for need in needs:
        if not left or left[-1] < need:
            return None
        left.remove(next(pile for pile in left if pile >= need))
    return left
