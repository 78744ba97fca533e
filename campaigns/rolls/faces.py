"""Dice as they are drawn, whatever the game. Plain values, so that rules can make them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Face:
    sides: int
    shows: str
    # A colour and an outline from dice.css: the source of the die, or what it did.
    tone: str = "plain"
    note: str = ""  # Says the same in words.


@dataclass(frozen=True)
class Bunch:
    """Dice that belong together."""

    faces: tuple[Face, ...]
    label: str = ""
    scores: bool = False
