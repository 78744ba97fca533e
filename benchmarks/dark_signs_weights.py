"""Fit the weights in `darksigns.bots.judgement` to matches between `normal` bots.

Run with `python -m benchmarks.dark_signs_weights`. It is a softmax regression of who won on the
table before each renewal.
"""

from collections.abc import Iterator
from math import exp
from operator import mul

from darksigns import engine
from darksigns.bots.heuristic import decide
from darksigns.bots.judgement import features
from darksigns.engine.nightmares import answer
from darksigns.engine.state import CHOOSE

SEEDS = range(1_000_000, 1_006_000)
Position = list[tuple[float, ...]]


def positions(seats: int) -> Iterator[tuple[Position, int]]:
    for seed in SEEDS:
        state, seen = engine.new_game(seats, seed)._state, []
        while not state.winners:
            if state.ask == CHOOSE and state.renewal_is_due():
                seen.append([features(state, seat) for seat in range(seats)])
            answer(state, decide(state))
        yield from ((position, state.winners[0]) for position in seen)


def fit(samples: list[tuple[Position, int]]) -> list[float]:
    weights = [0.0] * len(samples[0][0][0])
    for rate in (0.03, 0.01, 0.003, 0.001):
        for position, winner in samples:
            odds = [exp(sum(map(mul, weights, seat))) for seat in position]
            for seat, values in enumerate(position):
                step = rate * ((seat == winner) - odds[seat] / sum(odds))
                weights = [old + step * value for old, value in zip(weights, values, strict=True)]
    return weights


if __name__ == "__main__":
    for seats in (2, 3, 4):
        print(f"    {seats}: {tuple(round(w, 2) for w in fit(list(positions(seats))))},")
