"""Seeded rolls to measure with, from the everyday to the awkward."""

import random
from collections.abc import Callable
from typing import NamedTuple

from dice.steps import LADDER

SIZES = LADDER[1:]


class Roll(NamedTuple):
    faces: list[int]
    target: int
    debuffs: list[int]
    contested: list[int]


def _narrow_band(rng: random.Random, count: int) -> list[int]:
    lowest = rng.randint(1, 10)
    return rng.choices(range(lowest, lowest + rng.randint(2, 6)), k=count)


KINDS: dict[str, Callable[[random.Random, int], list[int]]] = {
    "mixed": lambda rng, count: [rng.randint(1, rng.choice(SIZES)) for _ in range(count)],
    "small": lambda rng, count: [rng.randint(1, rng.choice((4, 6))) for _ in range(count)],
    "d20": lambda rng, count: rng.choices(range(1, 21), k=count),
    "narrow band": _narrow_band,
    "few values": lambda rng, count: rng.choices(
        rng.sample(range(1, 21), rng.randint(2, 5)), k=count
    ),
}


def rolls(kind: str, dice: int, count: int) -> list[Roll]:
    """Rolls at targets of 5 to 20, against up to two debuffs and six contested dice."""
    rng = random.Random(f"{kind} {dice}")
    return [
        Roll(
            faces=KINDS[kind](rng, dice),
            target=rng.randint(5, 20),
            debuffs=rng.choices(range(1, 19), k=rng.randint(0, 2)),
            contested=KINDS["mixed"](rng, rng.randint(0, 6)),
        )
        for _ in range(count)
    ]
