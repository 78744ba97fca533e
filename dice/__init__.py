"""Dice notation, grouping and odds, in plain Python.

The names in `__all__` are the public surface. Submodules are internal to Meanwhile and may change.
"""

from dice.actions import ActionOdds, action_odds
from dice.grouping import Grouping, best_grouping
from dice.notation.errors import NotationError
from dice.notation.rolling import Die, Roll, Term, check_notation, roll
from dice.odds import GroupOdds, group_odds
from dice.rng import Rng

__all__ = [
    "ActionOdds",
    "Die",
    "GroupOdds",
    "Grouping",
    "NotationError",
    "Rng",
    "Roll",
    "Term",
    "action_odds",
    "best_grouping",
    "check_notation",
    "group_odds",
    "roll",
]
