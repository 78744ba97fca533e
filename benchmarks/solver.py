"""How long grouping takes, plain and with covers. Run `python -m benchmarks.solver`."""

import random
from collections.abc import Callable
from statistics import median, quantiles

from benchmarks.rolls import KINDS, Roll, rolls
from benchmarks.timing import heading, row, timed
from dice import best_grouping
from dice.covers import alternatives, safest

Solver = Callable[[Roll], bool]  # Returns whether its answer is exact.

SOLVERS: dict[str, Solver] = {
    "best_grouping": lambda roll: best_grouping(roll.faces, roll.target).exact,
    "safest": lambda roll: safest(*roll).exact,
    "alternatives": lambda roll: all(plan.exact for plan in alternatives(*roll).values()),
}


def typical(name: str, dice: int, kinds: list[str], count: int) -> None:
    sample = [roll for kind in kinds for roll in rolls(kind, dice, count)]
    times, exact = zip(*(timed(SOLVERS[name], roll) for roll in sample), strict=True)
    cut_short = f"{exact.count(False)} of {len(sample):,}"
    kind = kinds[0] if len(kinds) == 1 else "all five"
    row(f"`{name}`", dice, kind, median(times), quantiles(times, n=100)[-1], cut_short)


def slowest(solver: Solver, dice: int, largest: int) -> float:
    """Climb from the slowest of some random rolls, changing a few numbers at a time."""
    rng = random.Random(0)

    def changed(numbers: list[int], chance: float) -> list[int]:
        return [rng.randint(1, largest) if rng.random() < chance else n for n in numbers]

    def near(roll: Roll, chance: float) -> Roll:
        target = rng.randint(5, 3 * largest) if rng.random() < chance else roll.target
        faces, debuffs, contested = (changed(n, chance) for n in (roll.faces, *roll[2:]))
        return Roll(faces, target, debuffs, contested)

    starts = [near(roll, 1) for roll in rolls("d20", dice, 10)]
    starts += [roll for kind in KINDS for roll in rolls(kind, dice, 10)]
    worst = max((timed(solver, roll)[0], roll) for roll in starts)
    spent = 0.0
    while spent < 1000:  # Milliseconds.
        roll = near(worst[1], 0.1)
        time, _ = timed(solver, roll)
        worst, spent = max(worst, (time, roll)), spent + time
    return worst[0]


def main() -> None:
    heading("Function", "Dice", "Rolls", "Median, ms", "p99, ms", "Cut short")
    for kind in KINDS:
        typical("best_grouping", 60, [kind], 1000)
    for dice in (7, 12, 20, 30):
        typical("safest", dice, list(KINDS), 200)
    for kind in KINDS:
        typical("safest", 60, [kind], 400)
    for dice in (12, 60):
        typical("alternatives", dice, list(KINDS), 60)

    cases = [(30, 20), (60, 20), (30, 1000), (60, 1000)]
    heading("Slowest found, ms", *(f"{dice} dice, faces to {largest:,}" for dice, largest in cases))
    for name, solver in SOLVERS.items():
        row(f"`{name}`", *(slowest(solver, *case) for case in cases))


if __name__ == "__main__":
    main()
