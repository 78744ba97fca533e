"""Dark Signs: how often each bot wins, how long it thinks, and whether random matches hold up.

    python -m benchmarks.dark_signs wins hard normal --seats 2 3 4 --seeds 0 100
    python -m benchmarks.dark_signs speed
    python -m benchmarks.dark_signs playouts
    python -m benchmarks.dark_signs soak --seeds 0 10000

A match depends only on its seed, so a long run can be split into ranges and the wins added up.
"""

import argparse
import cProfile
import pstats
from collections import Counter
from math import sqrt
from random import Random
from statistics import mean, median
from time import process_time

from darksigns import bots, engine
from darksigns.bots.heuristic import decide
from darksigns.bots.search import play_out
from darksigns.engine.nightmares import answer
from darksigns.engine.runes import DEFAULT_DECK, FRESH_OMEN, Rune, printed


def move_of(level: str, game: engine.Game, rng: Random) -> engine.Move:
    if level == "random":
        return rng.choice(engine.legal_moves(game))
    return bots.choose(level, engine.view(game, game.to_move), rng)


def play(levels: list[str], seed: int) -> engine.Game:
    game, rng = engine.new_game(len(levels), seed), Random(seed)
    while game.to_move is not None:
        game = engine.apply(game, move_of(levels[game.to_move], game, rng))
    return game


def wilson(wins: int, matches: int) -> str:
    z, share = 1.96, wins / matches
    centre = share + z * z / (2 * matches)
    spread = z * sqrt(share * (1 - share) / matches + z * z / (4 * matches * matches))
    low, high = ((centre + side * spread) / (1 + z * z / matches) for side in (-1, 1))
    return f"{wins}/{matches} = {share:.1%} ({low:.1%} to {high:.1%})"


def wins(bot: str, rival: str, tables: list[int], seeds: range) -> None:
    """One `bot` against copies of `rival`, in each seat by turns. A shared win does not count."""
    won = Counter[int]()
    for played, seed in enumerate(seeds, 1):
        for seats in tables:
            levels = [bot if seat == seed % seats else rival for seat in range(seats)]
            won[seats] += play(levels, seed).winners == (seed % seats,)
        if seed == seeds[-1] or played % (12 if "hard" in (bot, rival) else 1200) == 0:
            for seats in tables:
                label = f"seeds {seeds[0]}-{seed}, {bot} v {rival}, {seats} seats"
                print(f"{label}: {wilson(won[seats], played)}", flush=True)


def speed(tables: list[int], seeds: range) -> None:
    for seats in tables:
        took = []
        for seed in seeds:
            game, rng = engine.new_game(seats, seed), Random(seed)
            while not game.over:
                start = process_time()
                move = move_of("normal" if game.to_move else "hard", game, rng)
                if game.to_move == 0:
                    took.append(process_time() - start)
                game = engine.apply(game, move)
        print(
            f"{seats} seats, {len(took)} moves by hard, CPU seconds each: "
            f"median {median(took):.2f}, mean {mean(took):.2f}, most {max(took):.2f}"
        )


def playouts(tables: list[int]) -> None:
    """From a fresh deal: to the end of the match, to the first renewal, and where the time goes."""
    profile = cProfile.Profile()
    for seats in tables:
        deals = [engine.new_game(seats, seed)._state for seed in range(500)]
        start = process_time()
        for state in (deal.copy() for deal in deals):
            while not state.winners:
                answer(state, decide(state))
        middle = process_time()
        for deal in deals:
            play_out(deal.copy(), decide(deal))
        whole, cut = len(deals) / (middle - start), len(deals) / (process_time() - middle)
        print(f"{seats} seats, playouts a second: {whole:.0f} to the end, {cut:.0f} to a renewal")
        with profile:
            for deal in deals:
                play_out(deal.copy(), decide(deal))
    pstats.Stats(profile).strip_dirs().sort_stats("cumulative").print_stats(8)


def every_rune(game: engine.Game) -> list[Rune]:
    seen = engine.view(game, None)
    table = seen.table
    in_words = [printed(card) for word in table.words for card in word]
    return sorted([*seen.unseen, *table.void, *in_words, *[FRESH_OMEN] * sum(table.omens)])


def soak(seeds: range) -> int:
    """Random matches end, keep every rune and replay from their words. Returns the moves made."""
    moves, deck = 0, sorted(DEFAULT_DECK)
    for seed in seeds:
        seats, rng = 2 + seed % 3, Random(seed)
        keeper = rng.choice([None, rng.randrange(4)]) if seats == 4 else None
        game = start = engine.new_game(seats, seed, keeper)
        while not game.over:
            game = engine.apply(game, move_of("random", game, rng))
            assert every_rune(game) == deck, f"Seed {seed} lost a rune."
        assert engine.replay(start, map(str, game.moves)) == game, f"Seed {seed} replays otherwise."
        moves += len(game.moves)
    return moves


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["wins", "speed", "playouts", "soak"])
    parser.add_argument("bot", nargs="?", default="normal", choices=bots.LEVELS)
    parser.add_argument("rival", nargs="?", default="random", choices=["random", *bots.LEVELS])
    parser.add_argument("--seats", nargs="+", type=int, default=[2, 3, 4])
    parser.add_argument("--seeds", nargs=2, type=int, default=[0, 3], metavar=("FROM", "BEFORE"))
    asked = parser.parse_args()
    seeds = range(*asked.seeds)
    if asked.what == "wins":
        wins(asked.bot, asked.rival, asked.seats, seeds)
    elif asked.what == "speed":
        speed(asked.seats, seeds)
    elif asked.what == "playouts":
        playouts(asked.seats)
    else:
        print(f"{len(seeds)} matches and {soak(seeds)} moves, with no fault.")


if __name__ == "__main__":
    main()
