"""Darkness Reforged's Action dice: which are rolled, what they score, and the odds."""

import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Literal

from dice.rng import Rng

MAX_POOL = 100
SIDES = 6

Trace = Literal["positive", "negative"]


class Kind(StrEnum):
    POOL = "pool"
    RISK = "risk"
    TRACE = "trace"


# ACT-5: successes for the faces 1 to 6.
_SUCCESSES = {
    Kind.POOL: (0, 0, 0, 1, 1, 2),
    Kind.RISK: (-1, -1, -1, 0, 0, 1),
    Kind.TRACE: (0, 0, 0, 1, 1, 1),
}


@dataclass(frozen=True)
class ActionDie:
    kind: Kind
    face: int

    def __post_init__(self) -> None:
        if not 1 <= self.face <= SIDES:
            raise ValueError(f"An Action die shows 1 to {SIDES}, not {self.face}.")

    @property
    def successes(self) -> int:
        return _SUCCESSES[self.kind][self.face - 1]


@dataclass(frozen=True)
class ActionOdds:
    """Chances, before any Cut is spent, of a total below 1, short of the Cost, or meeting it."""

    failure: Fraction
    partial: Fraction
    full: Fraction


def assemble(pool: int, risk: int, trace: Trace | None = None) -> tuple[Kind, ...]:
    """ACT-4, TRC-3: choose `pool` dice. Pool dice come first, then Risk dice, then the Trace."""
    if not 0 <= pool <= MAX_POOL:
        raise ValueError(f"A pool holds 0 to {MAX_POOL} dice, not {pool}.")
    if risk < 0:
        raise ValueError("Risk cannot be negative.")
    risk = min(risk, pool)  # D2
    kinds = [Kind.POOL] * (pool - risk) + [Kind.RISK] * risk
    match trace:
        case None:
            return tuple(kinds)
        case "positive" if Kind.POOL not in kinds:  # D4
            return tuple(kinds)
        case "negative" if Kind.RISK not in kinds:  # D5
            raise ValueError("A negative Trace replaces a Risk die, so it needs Risk 1 or more.")
        case "positive" | "negative":
            kinds.remove(Kind.POOL if trace == "positive" else Kind.RISK)
            return (*kinds, Kind.TRACE)
    raise ValueError(f"A Trace is 'positive', 'negative' or None, not {trace!r}.")


def throw(kinds: Iterable[Kind], rng: Rng | None = None) -> tuple[ActionDie, ...]:
    """Roll one die of each kind, in order."""
    source = random.SystemRandom() if rng is None else rng
    return tuple(ActionDie(kind, source.randint(1, SIDES)) for kind in kinds)


def total(dice: Iterable[ActionDie]) -> int:
    """ACT-5: the net successes, which may be negative."""
    return sum(die.successes for die in dice)


def cuts(dice: Iterable[ActionDie]) -> int:
    """ACT-5: the Cuts earned, one for a Trace die's 6."""
    return sum(die == ActionDie(Kind.TRACE, SIDES) for die in dice)


def action_odds(pool: int, risk: int, cost: int, trace: Trace | None = None) -> ActionOdds:
    """Work out an Action's exact odds. Raises ValueError if it is not one that can be rolled."""
    if min(pool, risk, cost) < 1:  # D3
        raise ValueError("An Action needs a pool, a Risk and a Cost of 1 or more.")
    ways = Counter({0: 1})
    for kind in assemble(pool, risk, trace):
        before, ways = ways, Counter()
        for subtotal, count in before.items():
            for successes in _SUCCESSES[kind]:
                ways[subtotal + successes] += count

    def at_least(wanted: int) -> Fraction:
        return Fraction(sum(n for score, n in ways.items() if score >= wanted), ways.total())

    success, full = at_least(1), at_least(cost)
    return ActionOdds(failure=1 - success, partial=success - full, full=full)
