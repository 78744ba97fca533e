"""What a declared pool can expect: this roll's odds, and how long its dice last."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from dice.check_odds import CheckOdds, Rolled, check_odds
from dice.steps import LADDER

from .hand import Hand, Throw, require_possible
from .settling import Wear

RARE = Fraction(1, 1000)


@dataclass(frozen=True)
class Chance:
    """A chance as declared and, if pacing or pushing moves it, without them."""

    name: str
    now: Fraction
    plain: Fraction | None


@dataclass(frozen=True)
class Prospects:
    success: Chance
    botch: Chance
    depletes: tuple[Chance, ...]
    pushes: tuple[Wear, ...]  # What they cost before any 1 is rolled.
    exact: bool


def prospects(hand: Hand, target: int, minimum: int) -> Prospects:
    require_possible(hand)
    now = _odds(hand, target, minimum)
    plain = _odds(hand.each(lambda each: Throw(each.source)), target, minimum)

    def chance(name: str, declared: Fraction, otherwise: Fraction) -> Chance:
        return Chance(name, declared, None if otherwise == declared else otherwise)

    wearing = zip(hand.own, now.depletes, plain.depletes, strict=True)
    return Prospects(
        chance("Success", _hedged(now.success, now), _hedged(plain.success, plain)),
        chance("Botch", _hedged(now.botch, now), _hedged(plain.botch, plain)),
        tuple(
            chance(each.source.name, *odds) for each, *odds in wearing if not each.source.lasting
        ),
        tuple(Wear(each) for each in hand.own if each.pushed),
        now.exact and plain.exact,
    )


def _hedged(chance: Fraction, odds: CheckOdds) -> Fraction:
    """An estimate that never saw something happen cannot promise that it will not."""
    return chance if odds.exact else min(max(chance, RARE), 1 - RARE)


@lru_cache(maxsize=256)  # Trying out a push asks for the plain odds again each time.
def _odds(hand: Hand, target: int, minimum: int) -> CheckOdds:
    own = [
        Rolled(each.source.count, each.source.size, each.paced, each.pushed, each.can_botch)
        for each in hand.own
    ]

    def sizes(throws: tuple[Throw, ...]) -> list[int]:
        return [each.source.size for each in throws for _ in range(each.source.count)]

    summed = [(each.source.count, each.source.size) for each in hand.debuffs]
    debuffs = [(1, size) for size in sizes(hand.debuffs)] if hand.per_die else summed
    if hand.bracing:
        return _covering(own, [*debuffs, *((1, size) for size in sizes(hand.contested))])
    return check_odds(own, target, minimum, debuffs, sizes(hand.contested))


def _covering(own: list[Rolled], needs: list[tuple[int, int]]) -> CheckOdds:
    """Meeting every need is succeeding at target 1, given a free 1 to make the group with."""
    odds = check_odds([*own, Rolled(1, 1, pushed=1, can_botch=False)], 1, debuffs=needs)
    return replace(odds, botch=Fraction(), depletes=odds.depletes[:-1])


def life(count: int, size: int) -> Fraction:
    """DICE-13: the mean number of rolls until these dice are exhausted."""
    rungs = LADDER[1 : LADDER.index(size) + 1]
    return sum((1 / (1 - Fraction(rung - 1, rung) ** count) for rung in rungs), Fraction())
