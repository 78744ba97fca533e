"""Starting values, caps and prices (D1, GRP-2, GRP-5 to GRP-7, DOWN-5)."""

from collections.abc import Sequence

from campaigns.core.refusal import Refused
from campaigns.core.words import listed

TRACK = 10  # Resonance and Veil share it.
STARTING_RESONANCE = 2
STARTING_SOURCE = 3
STARTING_DICE = ((3, 3), (4, 2), (2, 4))  # Sleeper, Awakened
MAX_LEVEL = TRACK + 2
LOW_VEIL = 3  # D20
GATHERED_POINTS = 2  # D16
TRACE_PRICE = 1  # D11, in Veil.
REWORDING_PRICE = 1  # DOWN-5, in Scars.
KEEPING_PRICE = 2  # D17, in Scars.


def max_veil(resonance: int) -> int:
    return TRACK - resonance


def is_low(veil: int) -> bool:
    return veil <= LOW_VEIL


def cap(resonance: int) -> int:
    """GRP-6: the most that Loop Dice or a Source's level may be."""
    return resonance + 2


def dice_price(level: int) -> int:
    """DOWN-5: the Scars that raise Loop Dice from `level`, which is the new level."""
    return level + 1


def source_price(level: int) -> int:
    """DOWN-5: the Scars that raise a Source from `level`, which is the old level."""
    return level


def check_levels(name: str, dice: int, source_level: int, resonance: int) -> None:
    """GRP-5, GRP-6: a character's Loop stays between Resonance and its cap."""
    if dice < resonance:
        raise Refused(f"Resonance is {resonance}, so {name} cannot have fewer dice than that.")
    if max(dice, source_level) > cap(resonance):
        raise Refused(
            f"At Resonance {resonance}, the dice and Source of {name} stop at {cap(resonance)}."
        )


def lagging(resonance: int, dice: Sequence[tuple[str, int]]) -> list[str]:
    """GRP-7: the Loops, by name, that hold Resonance back."""
    return [name for name, level in dice if level <= resonance]


def check_rise(resonance: int, dice: Sequence[tuple[str, int]]) -> None:
    """GRP-7, D18: `dice` holds the Loops of every active character."""
    if not dice:
        raise Refused("Resonance cannot rise without a character in play.")
    if behind := lagging(resonance, dice):
        raise Refused(
            f"Resonance rises only when every Loop has {resonance + 1} dice or more. "
            f"Still short: {listed(behind)}."
        )
