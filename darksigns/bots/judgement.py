"""A seat's chance of winning, guessed from the table just before a renewal.

Whatever follows a renewal is mostly the luck of the deal, so a playout that stops there is both
shorter and less noisy than one that goes on to the end.
"""

from functools import lru_cache
from math import exp
from typing import Final

from darksigns.bots.heuristic import worth
from darksigns.engine.stars import LINES, SKY, deciders
from darksigns.engine.state import State

# One for each of `features`, by number of seats. `benchmarks.dark_signs_weights` fits them.
WEIGHTS: Final[dict[int, tuple[float, ...]]] = {
    2: (0.65, 0.02, 0.13, -0.02, 0.04, 0.29, 0.75, 0.45, 0.3),
    3: (0.49, -0.09, 0.59, 0.18, 0.1, 0.25, 0.4, 0.57, 0.29),
    4: (0.53, -0.41, 0.57, 0.31, -0.02, 0.28, 0.45, 0.5, 0.02),
}


def features(state: State, seat: int) -> tuple[float, ...]:
    mine, free = state.stars[seat], SKY & ~state.claimed()
    short = state.goal - mine.bit_count()
    winning = (deciders(mine, state.goal) & free).bit_count()
    chooses = seat == state.chooser
    keepable = sorted([worth(card) for card in state.hands[seat]])[-2:]
    return (
        float(-short),
        float(short == 1),
        float(winning > 0),
        float(winning > 1),
        float(_open_lines(mine, free)),
        float(chooses),
        float(chooses and winning > 0),
        float(state.omens[seat]),
        sum([max(0, value - 4) for value in keepable]) / 4,
    )


@lru_cache(maxsize=1 << 14)
def _open_lines(mine: int, free: int) -> int:
    return len([line for line in LINES if line & mine and not line & ~(mine | free)])


def prospects(state: State, seat: int) -> float:
    weights, mine, everyone = WEIGHTS[state.seats], 0.0, 0.0
    for other in state.round_from(0):
        score = 0.0
        for weight, value in zip(weights, features(state, other), strict=True):
            score += weight * value
        everyone += exp(score)
        if other == seat:
            mine = exp(score)
    return mine / everyone
