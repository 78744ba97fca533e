"""The odds of a whole Rolldown check: success, a botch, and each source depleting.

The roll is taken to be played as R2 suggests. Depletion ignores grouping, so it is always exact.
Success and a botch come from judging every distinct hand against every distinct opposition, or,
if those are too many, a sample of them.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, product
from math import comb
from typing import Literal, TypeVar

from dice.odds import odds_of
from dice.pools import Sides, capped, check_pool, totals
from dice.sampling import estimate
from dice.search import Faces, Search, check_roll, descending

_MOST_UPDATES = 30_000
_MOST_CASES = 8_000
_STEPS = 30_000  # These come out of the estimate's, which shares the search.

_Result = Literal["success", "failure", "botch"]
_Row = TypeVar("_Row", bound=Hashable)


@dataclass(frozen=True)
class Rolled:
    """One source's dice. `count` includes those withheld (`paced`) and those fixed (`pushed`)."""

    count: int
    size: int
    paced: int = 0
    pushed: int = 0
    can_botch: bool = True  # R7: stats, skills and items.

    def __post_init__(self) -> None:
        if min(self.paced, self.pushed) < 0 or self.paced + self.pushed > self.count:
            raise ValueError("A source cannot pace or push dice that it does not have.")

    @property
    def dice(self) -> list[Sides]:
        thrown = self.count - self.paced - self.pushed
        return [range(1, self.size + 1)] * thrown + [[self.size]] * self.pushed

    @property
    def ones_to_deplete(self) -> int:
        """R5, R6: each withheld die cancels a 1, and pushing depletes whatever is rolled."""
        return 0 if self.pushed else self.paced + 1

    @property
    def depletes(self) -> Fraction:
        thrown = self.count - self.paced
        ones = range(self.ones_to_deplete, thrown + 1)
        ways = sum(comb(thrown, n) * (self.size - 1) ** (thrown - n) for n in ones)
        return Fraction(ways, self.size**thrown)


@dataclass(frozen=True)
class CheckOdds:
    success: Fraction
    botch: Fraction
    depletes: tuple[Fraction, ...]  # Parallel to the sources.
    exact: bool  # If not, `success` and `botch` are estimates.


def check_odds(
    sources: Sequence[Rolled],
    target: int,
    minimum: int = 0,
    debuffs: Sequence[tuple[int, int]] = (),
    contested: Sequence[int] = (),
) -> CheckOdds:
    """Give a check's odds. Raises ValueError for a bad target, or bad or too many dice.

    Each debuff is a count and size of dice that add up to one need; `contested` holds die sizes.
    """
    check_roll(target)
    check_pool([(source.count - source.paced, source.size) for source in sources])
    check_pool([*debuffs, *((1, size) for size in contested)])
    check = _Check(sources, target, max(minimum, 1), debuffs, contested)
    try:
        success, botch, exact = check.counted() if debuffs or contested else check.unopposed()
    except _TooMuchWork:
        success, botch, exact = check.estimated()
    return CheckOdds(success, botch, tuple(source.depletes for source in sources), exact)


class _TooMuchWork(Exception):
    pass


class _Check:
    """Three ways to find the chances of success and of a botch, and whether they are exact."""

    def __init__(
        self,
        sources: Sequence[Rolled],
        target: int,
        wanted: int,
        debuffs: Sequence[tuple[int, int]],
        contested: Sequence[int],
    ) -> None:
        self.sources, self.target = sources, target
        self.debuffs = [[range(1, size + 1)] * count for count, size in debuffs if count]
        self.contested = [range(1, size + 1) for size in contested]
        # At least 2, so that capping a face never makes it a 1.
        self.largest_need = max(target, *contested, *(n * size for n, size in debuffs), 2)
        self.dice = capped((die for source in sources for die in source.dice), self.largest_need)
        self.wanted = min(wanted, len(self.dice) + 1)
        self.search = Search(descending(set().union(*self.dice)), target, _STEPS)
        self.updates = 0

    def unopposed(self) -> tuple[Fraction, Fraction, bool]:
        """With nothing to cover, there is a group whenever the total reaches the target."""
        hands = self.hands(0, lambda total, face: min(total + face, self.target))
        short = Counter[bool]()
        for (total, worn), ways in hands.items():
            short[worn] += ways * (total < self.target)
        botch = Fraction(short[True], hands.total())
        if self.wanted == 1:
            return 1 - Fraction(short.total(), hands.total()), botch, True
        odds = odds_of(self.dice, self.target)
        return odds.at_least(self.wanted), botch, odds.exact

    def counted(self) -> tuple[Fraction, Fraction, bool]:
        nothing: Faces = ()
        hands = self.hands(nothing, lambda hand, face: _with(hand, min(face, self.largest_need)))
        debuffs = self.spread(Counter([nothing]), map(totals, self.debuffs), _with)
        contested = self.spread(Counter([nothing]), map(Counter, self.contested), _with)
        if len(hands) * len(debuffs) * len(contested) > _MOST_CASES:
            raise _TooMuchWork
        results = Counter[_Result]()
        for (hand, worn), needs, faces in product(hands, debuffs, contested):
            ways = hands[hand, worn] * debuffs[needs] * contested[faces]
            results[self.judge(hand, worn, needs, faces)] += ways
            if self.search.steps > _STEPS:
                raise _TooMuchWork
        rolls = results.total()
        return Fraction(results["success"], rolls), Fraction(results["botch"], rolls), True

    def estimated(self) -> tuple[Fraction, Fraction, bool]:
        # Opposing dice count against the roll's total, so that it predicts the result.
        opposing = [*(die for debuff in self.debuffs for die in debuff), *self.contested]
        dice = self.dice + [[-face for face in die] for die in opposing]
        watched, end = [], 0
        for source in self.sources:
            start, end = end, end + len(source.dice)
            if source.can_botch:
                watched.append((slice(start, end), source.ones_to_deplete))

        def judge(roll: tuple[int, ...]) -> _Result:
            worn = any(roll[dice].count(1) >= ones for dice, ones in watched)
            against = (-face for face in roll[end:])
            needs = descending(sum(islice(against, len(debuff))) for debuff in self.debuffs)
            return self.judge(descending(roll[:end]), worn, needs, descending(against))

        chances = estimate(dice, judge, self.search)
        return chances.get("success", Fraction()), chances.get("botch", Fraction()), False

    def judge(self, hand: Faces, worn: bool, debuffs: Faces, contested: Faces) -> _Result:
        """R2, R3, R7. `worn` means that a stat, skill or item has stepped down."""

        def makes(groups: int, uncovered: int) -> bool:
            needs = descending(debuffs + contested[uncovered:] + (self.target,) * groups)
            return self.search.meet(hand, needs) is not None

        if makes(self.wanted, uncovered=0):
            return "success"
        fewest = bisect_left(range(len(contested)), True, key=lambda n: makes(0, uncovered=n))
        if fewest and makes(self.wanted, fewest):
            return "success"
        return "botch" if worn and not makes(1, fewest) else "failure"

    def hands(self, empty: _Row, add: Callable[[_Row, int], _Row]) -> Counter[tuple[_Row, bool]]:
        """Count the ways to each hand, as `add` describes it, and to its being worn or not."""

        def throw(row: tuple[_Row, int], face: int) -> tuple[_Row, int]:
            hand, ones_left = row
            return add(hand, face), ones_left - (face == 1 and ones_left > 0)

        hands = Counter({(empty, False): 1})
        for source in self.sources:
            ones = source.ones_to_deplete if source.can_botch else -1  # Which never reaches 0.
            rows = Counter[tuple[_Row, int]]()
            for (hand, worn), ways in hands.items():
                rows[hand, 0 if worn else ones] += ways
            hands = Counter()
            for (hand, left), ways in self.spread(rows, map(Counter, source.dice), throw).items():
                hands[hand, left == 0] += ways
        return hands

    def spread(
        self, rows: Counter[_Row], dice: Iterable[dict[int, int]], add: Callable[[_Row, int], _Row]
    ) -> Counter[_Row]:
        """Add dice, each given as the ways to its faces, to a table of the ways to each row."""
        for die in dice:
            self.updates += len(rows) * len(die)
            if self.updates > _MOST_UPDATES:
                raise _TooMuchWork
            before, rows = rows, Counter()
            for (row, ways), (face, repeats) in product(before.items(), die.items()):
                rows[add(row, face)] += ways * repeats
        return rows


def _with(faces: Faces, face: int) -> Faces:
    return descending((*faces, face))
