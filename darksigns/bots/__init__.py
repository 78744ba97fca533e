"""Players for empty seats. A bot is given one seat's view, and so cannot cheat."""

from random import Random

from darksigns.bots.heuristic import decide
from darksigns.bots.search import search
from darksigns.engine import Move, View
from darksigns.engine.moves import move_for

__all__ = ["LEVELS", "choose"]

LEVELS = ("easy", "normal", "hard")
WHIMSY = 0.4  # How often `easy` does the first thing that comes to mind.


def choose(level: str, view: View, rng: Random | None = None) -> Move:
    """One of `view.moves`. The same view and a source seeded alike give the same move."""
    if level not in LEVELS:
        raise ValueError(f"A bot is easy, normal or hard, not {level!r}.")
    if not view.moves:
        raise ValueError("It is not this seat’s move.")
    rng, table = rng or Random(), view.table
    if level == "easy" and rng.random() < WHIMSY:
        return rng.choice(view.moves)
    return move_for(
        table.ask, search(table, view.unseen, rng) if level == "hard" else decide(table)
    )
