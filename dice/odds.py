"""The chance of each number of groups in a Rolldown roll (DICE-3).

Dice are added one at a time to a table of *leftovers*: the faces that remain when lone dice and
exact pairs are banked at once, as `dice.search.bank` does. Rolls that leave the same faces share a
row, so there are far fewer rows than rolls. Each row differs from others by one die, so its groups
follow from theirs, with no search. If the table grows too large, `dice.sampling` estimates.

Both of the table's columns are packed into integers, for speed:

- A leftover has a field for each face, counting the dice that show it.
- Its ways have a field for each number of groups banked, so banking one more is a shift.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import prod

from dice.bounds import LARGEST_FACE
from dice.pools import Sides, capped, read_pool
from dice.sampling import estimate
from dice.search import MAX_DICE, Search, bank, check_roll, descending

_MOST_UPDATES = 250_000
_MOST_LEFTOVERS = 50_000

_FIELD = MAX_DICE.bit_length()
_ONE = {face: 1 << _FIELD * (face - 1) for face in range(1, LARGEST_FACE + 1)}
_OWNER = [owner for owner in _ONE.items() for _ in range(_FIELD)]  # Of each bit.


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
    return odds_of(read_pool(pool), target)


def odds_of(dice: Sequence[Sides], target: int) -> GroupOdds:
    return _counted(dice, target) or _estimated(capped(dice, target), target)


def _counted(dice: Sequence[Sides], target: int) -> GroupOdds | None:
    rolls = prod(map(len, dice))
    width = rolls.bit_length()
    if (table := _leftovers(dice, target, width)) is None:
        return None
    known: dict[int, int] = {}
    ways = 0
    for leftover, banked in table.items():
        progress = known.get(leftover) or _progress(leftover, target, known)
        ways += banked << width * (progress // target)
        if len(known) > _MOST_LEFTOVERS:
            return None
    fields = range(0, ways.bit_length(), width)
    return GroupOdds(tuple(Fraction((ways >> i) % (1 << width), rolls) for i in fields), True)


def _leftovers(dice: Sequence[Sides], target: int, width: int) -> dict[int, int] | None:
    """Map each leftover to its ways, or return None as soon as that looks too much work."""
    table, updates = {0: 1}, 0
    # Small dice go first, to keep the table small for longer.
    for done, sides in enumerate(sorted(dice, key=len)):
        small = [face for face in sides if face < target]
        lone = len(sides) - len(small)
        # The table never shrinks, so each die to come will cost at least as much as this one.
        cost = len(table) * (len(small) + 1)
        if updates + cost * (len(dice) - done) > _MOST_UPDATES:
            return None
        updates += cost
        before = table.items()
        table = {leftover: ways * lone << width for leftover, ways in before} if lone else {}
        for face in small:
            one = _ONE[face]
            partner = _ONE.get(target - face, 0)
            partners = (partner << _FIELD) - partner
            for leftover, ways in before:
                if leftover & partners:
                    leftover -= partner
                    ways <<= width
                else:
                    leftover += one
                table[leftover] = table.get(leftover, 0) + ways
    return table if len(table) <= _MOST_LEFTOVERS else None


def _progress(leftover: int, target: int, known: dict[int, int]) -> int:
    """How far these dice can get: a target for each group, plus what stands towards the next.

    Lay the dice in a line, closing a group whenever it is enough. Further along is never worse, so
    the best line is the best line without one of the dice, followed by that die.
    """
    best, untried = 0, leftover
    while untried:
        face, one = _OWNER[untried.bit_length() - 1]
        untried &= one - 1
        before = known.get(leftover - one) or _progress(leftover - one, target, known)
        shortfall = target - before % target
        after = before + (face if face < shortfall else shortfall)
        if after > best:  # Quicker than `min` and `max`, in the hottest loop of all.
            best = after
    known[leftover] = best
    return best


def _estimated(dice: Sequence[Sides], target: int) -> GroupOdds:
    search = Search(descending(set().union(*dice)), target, steps=0)

    def groups(roll: tuple[int, ...]) -> int:
        banked, rest = bank(descending(roll), target)
        return len(banked) + len(search.most_groups(rest))

    chances = estimate(dice, groups, search)
    return GroupOdds(tuple(chances.get(n, Fraction()) for n in range(max(chances) + 1)), False)
