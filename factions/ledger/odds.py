"""The tiers of a Ledger roll, and their exact odds (LED-2, LED-4)."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from functools import cache

from dice import actions


class Tier(StrEnum):
    SIGN = "Sign"
    STIR = "Stir"
    STRIKE = "Strike"
    ACT = "Reactive Act"


def tier_of(thrown: Sequence[actions.ActionDie]) -> Tier:
    return _tier(actions.total(thrown), sum(die.face == actions.SIDES for die in thrown))


def _tier(successes: int, sixes: int) -> Tier:
    if sixes >= 2:
        return Tier.ACT
    return Tier.SIGN if successes <= 1 else Tier.STIR if successes <= 3 else Tier.STRIKE


@cache
def tier_odds(count: int) -> tuple[tuple[Tier, Fraction], ...]:
    faces = [actions.ActionDie(actions.Kind.POOL, face) for face in range(1, actions.SIDES + 1)]
    ways = Counter({(0, 0): 1})  # By successes and sixes.
    for _ in range(count):
        before, ways = ways, Counter()
        for (successes, sixes), number in before.items():
            for die in faces:
                ways[successes + die.successes, sixes + (die.face == actions.SIDES)] += number
    tiers: Counter[Tier] = Counter()
    for outcome, number in ways.items():
        tiers[_tier(*outcome)] += number
    return tuple((tier, Fraction(tiers[tier], ways.total())) for tier in Tier)
