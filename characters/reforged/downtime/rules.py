"""What a Downtime allows, what Scars buy, and what another round risks (DOWN-1, 5 and 7)."""

from dataclasses import dataclass
from fractions import Fraction

from campaigns.core.refusal import Refused
from campaigns.core.words import counted
from characters.reforged.loops.rules import TRACK, cap


def moves_in(round_number: int) -> int:
    return 2 if round_number == 1 else 1


def gathered(veil: int, round_number: int, last_gathered: int = 0) -> int:
    """LED-2: the City's dice. Within a Downtime they are never fewer than the roll before."""
    return max(TRACK - veil + round_number, last_gathered)


def reactive_chance(dice: int) -> Fraction:
    """LED-4: the chance of two or more sixes."""
    miss = Fraction(5, 6)
    return 1 - miss**dice - Fraction(dice, 6) * miss ** (dice - 1)


@dataclass(frozen=True)
class Purchase:
    """One thing that Scars can buy. Rewording a Trace has no `level`."""

    name: str
    price: int
    level: int | None = None

    def check(self, scars: int, resonance: int) -> None:
        if self.level is not None and self.level >= cap(resonance):
            raise Refused(f"At Resonance {resonance}, {self.name} cannot go past {cap(resonance)}.")
        if self.price > scars:
            raise Refused(f"That costs {counted(self.price, 'Scar')}, and you have {scars}.")
