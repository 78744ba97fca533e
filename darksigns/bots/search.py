"""The `hard` bot: deal the unseen runes at random, try every move, and play on by rule of thumb.

All moves are tried on the same deals, so luck cancels out when two are compared, and a move is
dropped as soon as it is unlikely to be the best.
"""

from math import sqrt
from random import Random
from typing import Final

from darksigns.bots.heuristic import decide
from darksigns.bots.judgement import prospects
from darksigns.engine.nightmares import answer, pile_order
from darksigns.engine.options import options
from darksigns.engine.runes import Rune
from darksigns.engine.state import CHOOSE, State

# Counted in moves played out, not in seconds, so that a seeded choice is the same on any machine.
BUDGET: Final = 70_000
BATCH: Final = 12  # Deals between one cull and the next.
FIRST_CULL: Final = 24
DOUBT: Final = 2.0  # Standard errors.
TRIFLE: Final = 0.002  # A gain in the chance of winning that is not worth more thought.


def search(table: State, unseen: tuple[Rune, ...], rng: Random, budget: int = BUDGET) -> int:
    habit = decide(table)
    # The habitual move is first, and so wins a tie.
    results: dict[int, list[float]] = {option: [] for option in [habit, *options(table)]}
    best, deals = habit, 0
    while len(results) > 1 and budget > 0:
        world = imagine(table, unseen, rng)
        for option, outcomes in results.items():
            state = world.copy()
            budget -= play_out(state, option)
            outcomes.append(_outcome(state, table.seat))
        deals += 1
        if budget <= 0 or (deals >= FIRST_CULL and deals % BATCH == 0):
            best = max(results, key=lambda option: sum(results[option]))
            results = {
                option: outcomes
                for option, outcomes in results.items()
                if option == best or _might_beat(outcomes, results[best])
            }
    return best


def imagine(table: State, unseen: tuple[Rune, ...], rng: Random) -> State:
    """One way that the face-down runes might lie."""
    world, cards = table.copy(), list(unseen)
    world.seed = rng.getrandbits(32)
    rng.shuffle(cards)
    for heap in world.unseen_by(table.seat):
        heap[:] = cards[: len(heap)]
        del cards[: len(heap)]
    for hand in world.hands:
        hand.sort()
    world.unplayed.sort(key=pile_order)
    return world


def play_out(state: State, option: int) -> int:
    """Play to the next renewal or the end, and say how many moves that took."""
    answer(state, option)
    moves = 1
    while not state.winners:
        # The guess at a renewal knows nothing of a Keeper's aims.
        if state.ask == CHOOSE and state.keeper == state.fallen and state.renewal_is_due():
            break
        answer(state, decide(state))
        moves += 1
    return moves + 4  # Copying and judging cost about as much as four moves.


def _outcome(state: State, seat: int) -> float:
    if not state.winners:
        return prospects(state, seat)
    return 1 / len(state.winners) if seat in state.winners else 0.0


def _might_beat(outcomes: list[float], leader: list[float]) -> bool:
    deals, total, squares = len(leader), 0.0, 0.0
    for deal in range(deals):
        gain = outcomes[deal] - leader[deal]
        total += gain
        squares += gain * gain
    mean = total / deals
    error = sqrt(max(0.0, squares / deals - mean * mean) / deals)
    return mean + DOUBT * error > TRIFLE
