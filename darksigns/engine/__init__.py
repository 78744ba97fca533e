"""The rules of Dark Signs. A match is its deck, its seed and its moves."""

from darksigns.engine.game import (
    Game,
    IllegalMove,
    View,
    apply,
    legal_moves,
    new_game,
    replay,
    view,
)
from darksigns.engine.moves import Move

__all__ = [
    "Game",
    "IllegalMove",
    "Move",
    "View",
    "apply",
    "legal_moves",
    "new_game",
    "replay",
    "view",
]
