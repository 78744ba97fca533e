"""The odds of a whole Rolldown check: success, a botch, and each source depleting."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from math import comb

from dice.covers import safest
from dice.sampling import Sides, estimate


@dataclass(frozen=True)
class Rolled:
    """One source's dice. `count` includes those withheld (`paced`) and those fixed (`pushed`)."""

    count: int
    size: int
    paced: int = 0
    pushed: int = 0
    can_botch: bool = True  # R7: stats, skills and items.


@dataclass(frozen=True)
class CheckOdds:
    """`depletes` parallels the sources and is always exact; the rest are so only if `exact`."""

    success: Fraction
    botch: Fraction
    depletes: tuple[Fraction, ...]
    exact: bool


def check_odds(
    sources: Sequence[Rolled],
    target: int,
    minimum: int = 0,
    debuffs: Sequence[tuple[int, int]] = (),
    contested: Sequence[int] = (),
) -> CheckOdds:
    """Give the odds of a check played as R2 suggests."""
    dice: list[Sides] = [[0]]
    for s in sources:
        dice += [range(1, s.size + 1)] * (s.count - s.paced - s.pushed) + [[s.size]] * s.pushed
    dice += [range(-size, 0) for count, size in debuffs for _ in range(count)]
    dice += [range(-size, 0) for size in contested]

    def judge(roll: tuple[int, ...]) -> tuple[bool, bool]:
        left = iter(roll[1:])
        hands = [list(islice(left, s.count - s.paced)) for s in sources]
        needs = [-sum(islice(left, count)) for count, _ in debuffs]
        faces = [face for hand in hands for face in hand]
        groups = len(safest(faces, target, needs, [-face for face in left]).groups)
        worn = any(
            s.can_botch and (s.pushed or hand.count(1) > s.paced)
            for s, hand in zip(sources, hands, strict=True)
        )
        return groups >= max(minimum, 1), worn and not groups

    turns = iter(range(1000, -1, -1))
    chances = estimate(dice, judge, lambda: next(turns) > 0)
    success, botch = (chances.get(key, Fraction()) for key in ((True, False), (False, True)))
    return CheckOdds(success, botch, tuple(map(_depletes, sources)), exact=False)


def _depletes(source: Rolled) -> Fraction:
    if source.pushed:
        return Fraction(1)
    n = source.count - source.paced
    ways = sum(comb(n, k) * (source.size - 1) ** (n - k) for k in range(source.paced + 1, n + 1))
    return Fraction(ways, source.size**n)
