"""Piloting: its terms, the momentum that it makes, and what a collision costs."""

from collections.abc import Iterable
from enum import StrEnum
from fractions import Fraction

from characters.rolldown.combat.rules.pools import Guess
from characters.rolldown.sheet.rules import Kind, Source

STATS = ("Might", "Finesse", "Grit", "Wits")
SPLIT_ATTENTION = 2
RAMMING_TARGET = 9
# VEH-3: by groups over the minimum, from 1.
MOMENTUM = ((1, 4), (2, 4), (2, 6), (3, 6), (3, 8))
# VEH-7: the groups that cost the rammer one step, by its size beside its victim's.
SIZES = {
    "much larger": Fraction(4),
    "larger": Fraction(2),
    "the same size": Fraction(1),
    "smaller": Fraction(1, 2),
}
SKILLS = ("rid", "driv", "pilot", "sail", "boat", "horse", "fly", "helm", "teamster")
PILOTING = Guess(("Wits", "Finesse"), SKILLS)


class Move(StrEnum):
    MANOEUVRE = "manoeuvre"
    FIXED = "fixed"  # VEH-4: the weapon points where the vehicle does.
    SPLIT = "split"  # VEH-5
    RAM = "ram"  # VEH-7


def minimum(vehicle: Iterable[Source], danger: int = 0) -> int:
    """VEH-2, R50: the danger, and the steps missing from the worst-hit stat."""
    return danger + max((s.steps_down for s in vehicle if s.kind == Kind.STAT), default=0)


def terms(
    move: Move, handling: int, least: int, defence: tuple[int, int] = (0, 0)
) -> tuple[int, int]:
    """The target and the minimum. `defence` is what it takes to hit a simplified victim."""
    if move == Move.SPLIT:
        return handling + SPLIT_ATTENTION, least
    if move == Move.MANOEUVRE:
        return handling, least
    floor = RAMMING_TARGET if move == Move.RAM else handling
    return max(floor, defence[0]), max(least, defence[1])


def momentum(over: int) -> tuple[int, int] | None:
    """VEH-3, R49: dice for groups over the minimum or, with split attention, short of it."""
    return MOMENTUM[min(over, len(MOMENTUM)) - 1] if over > 0 else None


def ramming_cost(groups: int, size: str) -> int:
    """VEH-7, R51: the steps of Grit that a hit costs the rammer."""
    return max(1, groups // SIZES[size])
