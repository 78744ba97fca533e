"""Putting the chances of one event, turn by turn, into bars and words."""

from dataclasses import dataclass
from itertools import pairwise

from .futures import Measure

LIKELY, EARLY, LATE = 0.5, 0.1, 0.9


@dataclass(frozen=True)
class Prospect:
    measure: Measure
    unit: str
    by_turn: list[float]  # The chance that it has happened, after each turn.

    @property
    def percent(self) -> int:
        """Rounding makes nothing certain or impossible."""
        chance = self.by_turn[-1]
        return round(100 * chance) if chance in (0, 1) else min(99, max(1, round(100 * chance)))

    @property
    def is_open(self) -> bool:
        """It may happen, and has not yet."""
        return bool(self.percent) and not self.measure.now

    @property
    def bars(self) -> list[int]:
        """The percentage of runs in which it happens in each turn."""
        return [round(100 * (now - before)) for before, now in pairwise([0, *self.by_turn])]

    def turn_at(self, chance: float) -> int | None:
        return next((n for n, so_far in enumerate(self.by_turn, 1) if so_far >= chance), None)

    @property
    def urgency(self) -> float:
        return sum(self.by_turn)

    @property
    def verdict(self) -> str:
        verb, median = self.measure.verb, self.turn_at(LIKELY)
        if self.measure.now:
            return f"{verb} now"
        if median is None:
            return "not in any run" if not self.percent else f"{verb} in some runs"
        early, late = self.turn_at(EARLY), self.turn_at(LATE)
        if early == late:
            return f"{verb} in {self.unit} {median}"
        spread = f"{early} to {late}" if late else f"from {early} on"
        return f"{verb} around {self.unit} {median} ({spread})"
