"""The time and error of odds at their limits. Run `python -m benchmarks.estimates`."""

import random
from collections import Counter

from benchmarks.timing import heading, row, timed
from dice import best_grouping, group_odds
from dice.check_odds import Rolled, check_odds
from dice.covers import safest
from dice.pools import read_pool

GOBLIN = "1d12 + 1d10 + 3d8 + 6d6"
POOLS = [
    (GOBLIN, 11),
    (GOBLIN, 13),
    ("8d8 + 8d6 + 4d10", 9),
    ("20d12", 13),
    ("60d4", 9),
    ("60d6", 7),
    ("60d12", 13),
    ("60d20", 20),
]
# Sources, target, minimum, debuffs and contested dice.
CHECKS: list[tuple[list[Rolled], int, int, list[tuple[int, int]], list[int]]] = [
    ([Rolled(2, 8), Rolled(2, 6)], 7, 0, [(2, 6)], []),
    ([Rolled(3, 8), Rolled(2, 6), Rolled(1, 4)], 7, 0, [(2, 4)], [8, 8, 6]),
    ([Rolled(3, 8), Rolled(4, 6), Rolled(4, 10)], 9, 0, [], [12] * 7),
]
ROLLS = 20_000


def pool_error(pool: str, target: int) -> float:
    """The widest gap between `at_least` and plain sampling, in points."""
    rng, dice, odds = random.Random(1), read_pool(pool), group_odds(pool, target)
    seen = Counter(len(best_grouping(map(rng.choice, dice), target).groups) for _ in range(ROLLS))
    return 100 * max(
        abs(odds.at_least(n) - sum(count for k, count in seen.items() if k >= n) / ROLLS)
        for n in seen
    )


def check_error(
    sources: list[Rolled],
    target: int,
    minimum: int,
    debuffs: list[tuple[int, int]],
    contested: list[int],
) -> float:
    """The wider gap, for success or a botch, from playing sampled rolls as `safest` does."""
    rng = random.Random(1)
    successes = botches = 0
    for _ in range(ROLLS):
        faces = [rng.choice(die) for source in sources for die in source.dice]
        needs = [sum(rng.randint(1, size) for _ in range(count)) for count, size in debuffs]
        plan = safest(faces, target, needs, [rng.randint(1, size) for size in contested])
        successes += len(plan.groups) >= max(minimum, 1)
        botches += not plan.groups and 1 in faces
    odds = check_odds(sources, target, minimum, debuffs, contested)
    return 100 * max(abs(odds.success - successes / ROLLS), abs(odds.botch - botches / ROLLS))


def main() -> None:
    heading("Pool", "Target", "Against", "Time, ms", "Error, points")
    for pool, target in POOLS:
        time, odds = timed(group_odds, pool, target)
        row(pool, target, "", time, "exact" if odds.exact else round(pool_error(pool, target), 1))
    for check in CHECKS:
        sources, target, minimum, debuffs, contested = check
        time, chances = timed(check_odds, *check)
        pool = " + ".join(f"{source.count}d{source.size}" for source in sources)
        against = [f"minimum {minimum}"] if minimum else []
        against += [f"debuff {count}d{size}" for count, size in debuffs]
        against += [f"contested {count}d{size}" for size, count in Counter(contested).items()]
        error = "exact" if chances.exact else round(check_error(*check), 1)
        row(pool, target, ", ".join(against), time, error)


if __name__ == "__main__":
    main()
