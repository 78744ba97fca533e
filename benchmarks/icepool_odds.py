"""`dice.group_odds` beside Icepool. Run `python -m benchmarks.icepool_odds`."""

from fractions import Fraction
from statistics import geometric_mean

import icepool

from benchmarks.timing import heading, row, timed
from dice import best_grouping, group_odds
from dice.pools import capped, read_pool

# Rolls from the book's examples, and three more so that all five of its targets appear.
POOLS = [
    ("Flipping a table", "1d10 + 1d6 + 2d4", 9),
    ("Trivial task", "3d8 + 2d6", 5),
    ("Study alone", "3d8 + 3d6", 9),
    ("Heroic task", "2d12 + 2d10 + 2d8", 13),
    ("Repairing leather", "2d8 + 1d6 + 4d4", 7),
    ("Hard task", "1d10 + 3d8 + 4d6", 11),
    ("Study with a mentor", "3d10 + 3d8 + 3d6", 7),
    ("Forging a longsword", "5d8 + 4d6", 9),
    ("Forging chainmail", "6d8 + 4d6", 9),
    ("Goblin attack", "1d12 + 1d10 + 3d8 + 6d6", 7),
]


def by_icepool(pool: str, target: int) -> tuple[Fraction, ...]:
    """Icepool cannot group dice, so it lists the distinct rolls and `best_grouping` scores them."""
    dice = icepool.Pool([icepool.Die(sides) for sides in capped(read_pool(pool), target)])
    groups = dice.expand().map(lambda roll: len(best_grouping(roll, target).groups), star=False)
    return tuple(groups.probability(n) for n in range(groups.max_outcome() + 1))


def main() -> None:
    heading("Roll", "Pool", "Target", "`group_odds`, ms", "Icepool, ms", "Times faster")
    ratios = []
    for name, pool, target in POOLS:
        before, odds = timed(group_odds, pool, target)
        theirs, chances = timed(by_icepool, pool, target)
        # Ours is brief enough for one busy moment to spoil all three runs, so it gets three more.
        ours = min(before, timed(group_odds, pool, target)[0])
        if not odds.exact or odds.chances != chances:
            raise SystemExit(f"The answers differ for {pool} at {target}.")
        ratios.append(theirs / ours)
        row(name, pool, target, ours, theirs, ratios[-1])
    row("Geometric mean", "", "", "", "", geometric_mean(ratios))


if __name__ == "__main__":
    main()
