"""Estimated odds, for rolls with too many outcomes to count.

Most of what a roll achieves follows from its total, and the odds of each total are cheap to work
out exactly. So samples decide only how each total divides among the outcomes, which takes far fewer
of them than the whole question would. The seed is fixed: one question always has one answer.
"""

import random
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from typing import TypeVar

from dice.pools import Sides, totals
from dice.search import Search

Outcome = TypeVar("Outcome", bound=Hashable)

_SAMPLES = 6_000
_STEPS = 40_000
_STEPS_PER_ROLL = 500  # One awkward roll must not use up the sample.
_BATCH = 100


def estimate(
    dice: Sequence[Sides], judge: Callable[[tuple[int, ...]], Outcome], search: Search
) -> dict[Outcome, Fraction]:
    """Estimate the chance of each outcome that `judge` finds, with `search`, in a roll."""
    seen: defaultdict[int, Counter[Outcome]] = defaultdict(Counter)
    for roll in _rolls(dice):
        search.allow(_STEPS_PER_ROLL)
        seen[sum(roll)][judge(roll)] += 1
        search.steps += 2 + len(dice) // 6  # Drawing and sorting the roll take time too.
        if search.steps > _STEPS:
            break

    sampled = sorted(seen)
    ways: Counter[int] = Counter()
    for total, count in totals(dice).items():
        # A total that never came up is rare, and goes with a neighbour.
        ways[sampled[bisect_left(sampled, total, hi=len(sampled) - 1)]] += count
    shares: defaultdict[Outcome, Fraction] = defaultdict(Fraction)
    for total, outcomes in seen.items():
        for outcome, count in outcomes.items():
            shares[outcome] += Fraction(ways[total] * count, outcomes.total())
    return {outcome: share / ways.total() for outcome, share in shares.items()}


def _rolls(dice: Sequence[Sides]) -> Iterator[tuple[int, ...]]:
    rng = random.Random(0)
    for _ in range(_SAMPLES // _BATCH):
        yield from zip(*(rng.choices(sides, k=_BATCH) for sides in dice), strict=True)
