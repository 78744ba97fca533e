"""Channelling: interrupts, backlash, and the odds of ever finishing."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from math import ceil, sqrt
from random import Random

import dice
from characters.rolldown.checks import rules
from characters.rolldown.checks.rules import Hand, Result, Throw, settling
from characters.rolldown.checks.rules.hand import MOST_IN_A_CHECK, require_possible
from characters.rolldown.checks.rules.odds import RARE
from characters.rolldown.checks.rules.result import grouped
from characters.rolldown.sheet.rules import Kind, Source, read_dice
from dice.steps import momentum_die

BACKLASH = {4: 4, 6: 6, 8: 8, 9: 12, 13: 20}  # R28: the fewest segments that earn each size.
MOST_INTERRUPT_DICE = MOST_IN_A_CHECK // 2  # Which leaves room for the caster's own.
HORIZONS = (2, 4, 6, 10)  # Rounds.
# The work allowed for one estimate, in dice thrown, and the castings that it runs to.
DICE_BUDGET, FEWEST_TRIALS, MOST_TRIALS = 12_000, 100, 400
HOPELESS = Fraction(1, 20)


def backlash(filled: int) -> int:
    """MAG-10: the size of the debuff's one die, or 0 for none."""
    return max((size for least, size in BACKLASH.items() if filled >= least), default=0)


def interrupt_dice(written: str, margin: int) -> Throw:
    """MAG-10, R28: one copy for each point of the enemy's margin, and at least one."""
    count, size = read_dice(written)
    return rules.hazard("Interrupt", min(count * max(1, margin), MOST_INTERRUPT_DICE), size)


def breaks(result: Result) -> bool:
    """R28: any contested die that is left uncovered."""
    return bool(result.score.uncovered)


def next_round(result: Result) -> Hand:
    """MAG-9: the same pool after Apply, with its momentum. A botch costs the largest die."""
    bill, hand = settling.bill(result), result.hand
    if result.botched and bill.botch_choices:
        bill = bill.charged(max(bill.botch_choices, key=lambda each: each.after.size))
    worn = (
        Throw(each.after if each.steps else each.source, each.throw.paced) for each in bill.wear
    )
    own = [each for each in worn if not each.source.exhausted]
    held = [each.source for each in own if each.source.momentum]
    kept, gained = settling.momentum_kept(held, result.momentum, hand.best_only)
    earned = (Source("", "Momentum", Kind.BUFF, 1, size, size, momentum=True) for size in gained)
    own = [each for each in own if not each.source.momentum]
    debuffs = (each.source.stepped(-each.steps) for each in hand.debuffs)
    return replace(
        hand,
        own=(*own, *map(Throw, (*kept, *earned))),
        debuffs=tuple(Throw(source) for source in debuffs if not source.exhausted),
    )


def _read(hand: Hand, target: int, minimum: int) -> Result:
    """As suggested. The slow search for momentum is skipped where there can be none."""
    if hand.demands:
        return rules.suggested(hand, target, minimum)
    quick = grouped(hand, target, minimum)
    spare = sum(hand.faces) - quick.groups * target
    if quick.succeeded and momentum_die(spare):
        return rules.suggested(hand, target, minimum)
    return quick


def _channel(
    hand: Hand, target: int, minimum: int, segments: int, rng: dice.Rng
) -> tuple[int | None, int]:
    """One undisturbed casting: the round that it finishes in, if it does, and the dice thrown."""
    thrown = 0
    for number in range(1, HORIZONS[-1] + 1):
        best = sum(each.source.count * each.source.size for each in hand.own)
        if best < target * max(1, minimum):
            break
        spare = MOST_IN_A_CHECK - sum(each.source.count for each in hand.throws)
        hand = replace(hand, own=hand.own[:spare]) if spare < 0 else hand  # Momentum, a die each.
        result = _read(rules.throw(hand, rng), target, minimum)
        thrown, segments = thrown + hand.size, segments - result.margin
        if segments <= 0:
            return number, thrown
        hand = next_round(result)
    return None, thrown


@dataclass(frozen=True)
class Finishing:
    within: tuple[tuple[int, Fraction], ...]  # A number of rounds, and the chance by then.
    trials: int

    @property
    def error(self) -> int:
        """In percentage points, 19 times in 20, for the least sure figure (Agresti and Coull)."""
        trials = self.trials + 4
        chances = ((chance * self.trials + 2) / trials for _, chance in self.within)
        return ceil(100 * 2 * max(sqrt(each * (1 - each) / trials) for each in chances))

    @property
    def hopeless(self) -> bool:
        return self.within[-1][1] < HOPELESS


@lru_cache(maxsize=64)
def finishing(hand: Hand, target: int, minimum: int, segments: int) -> Finishing:
    """Play the casting out many times. It is seeded, so one pool always shows the same odds."""
    require_possible(hand)
    rng, work, rounds = Random(0), 0, Counter[int | None]()
    while rounds.total() < (MOST_TRIALS if work < DICE_BUDGET else FEWEST_TRIALS):
        number, thrown = _channel(hand, target, minimum, segments, rng)
        rounds[number] += 1
        work += thrown

    def by(horizon: int) -> Fraction:
        finished = sum(rounds[number] for number in range(1, horizon + 1))
        return min(max(Fraction(finished, rounds.total()), RARE), 1 - RARE)

    return Finishing(tuple((horizon, by(horizon)) for horizon in HORIZONS), rounds.total())
