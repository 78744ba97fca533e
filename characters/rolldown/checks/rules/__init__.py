"""The one check, as pure rules. A player's roll and a faction's action both come through it."""

from .hand import SLOTS, Hand, Rival, Score, Throw, hazard, hindered, require_legal, throw
from .result import TARGETS, Grouping, Outcome, Result, outcomes, read, suggested, unattended

__all__ = [
    "SLOTS",
    "TARGETS",
    "Grouping",
    "Hand",
    "Outcome",
    "Result",
    "Rival",
    "Score",
    "Throw",
    "hazard",
    "hindered",
    "outcomes",
    "read",
    "require_legal",
    "suggested",
    "throw",
    "unattended",
]
