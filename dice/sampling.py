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

Outcome = TypeVar("Outcome", bound=Hashable)
Sides = Sequence[int]  # What each side of one die is worth.

_BATCH = 100
_MOST_SAMPLES = 10_000


def estimate(
    dice: Sequence[Sides], judge: Callable[[tuple[int, ...]], Outcome], go_on: Callable[[], bool]
) -> dict[Outcome, Fraction]:
    """Estimate the chance of each outcome that `judge` gives, sampling while `go_on` allows."""
    seen: defaultdict[int, list[Outcome]] = defaultdict(list)
    for roll in _rolls(dice):
        seen[sum(roll)].append(judge(roll))
        if not go_on():
            break

    sampled = sorted(seen)
    ways: Counter[int] = Counter()
    for total, count in totals(dice).items():
        # A total that never came up is rare, and goes with a neighbour.
        ways[sampled[bisect_left(sampled, total, hi=len(sampled) - 1)]] += count
    shares: defaultdict[Outcome, float] = defaultdict(float)
    for total, outcomes in seen.items():
        for outcome, count in Counter(outcomes).items():
            shares[outcome] += ways[total] * count / len(outcomes)
    whole = sum(map(Fraction, shares.values()))
    return {outcome: Fraction(share) / whole for outcome, share in shares.items()}


def totals(dice: Sequence[Sides]) -> Counter[int]:
    """Count the ways to roll each total."""
    ways = Counter({0: 1})
    for sides in dice:
        before, ways = ways, Counter()
        for worth, repeats in Counter(sides).items():
            for total, count in before.items():
                ways[total + worth] += count * repeats
    return ways


def _rolls(dice: Sequence[Sides]) -> Iterator[tuple[int, ...]]:
    rng = random.Random(0)
    for _ in range(_MOST_SAMPLES // _BATCH):
        yield from zip(*(rng.choices(sides, k=_BATCH) for sides in dice), strict=True)
