from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from campaigns.core.refusal import Refused
from characters.rolldown.checks import rules as checks
from characters.rolldown.checks.rules.odds import prospects
from characters.rolldown.magic.rules import channelling, learning
from characters.rolldown.magic.rules.learning import Mastery
from characters.rolldown.magic.rules.spells import Block, Effect, healed, level_of
from tests.characters.rolldown.travellers import source

from .support import EXAMPLES

pytestmark = pytest.mark.once

GOUT = Block(
    "Flame Gout",
    9,
    2,
    range="20 m",
    stats="Intellect or Presence",
    skills="Evocation",
    tiers=(Effect(0, "Singe"), Effect(3, "On Fire 1d4", debuff="On Fire"), Effect(5, "Ash")),
)


def hand(*pools):
    return checks.Hand(tuple(checks.Throw(source(f"{n}", dice)) for n, dice in enumerate(pools)))


def test_the_block_names_the_stat_and_the_skill():
    """MAG-1."""
    skills = [source(name, "1d6", kind="skill") for name in ("evocation", "Magic", "Divine")]
    GOUT.require_pool([source("Presence", "2d6"), *skills[:2], source("Wand", "1d6", kind="item")])

    with pytest.raises(Refused, match="cast with Evocation, not Divine"):
        GOUT.require_pool(skills)
    with pytest.raises(Refused, match="cast with Intellect or Presence, not Wits"):
        GOUT.require_pool([source("Wits", "2d6")])


def test_the_highest_tier_within_the_margin_applies():
    """MAG-2, R3, R23."""
    assert [level_of(groups, 2) for groups in (1, 2, 9)] == [None, 0, 7]
    assert level_of(0, 0) is None
    assert [GOUT.tier(level).at for level in range(8)] == [0, 0, 0, 3, 3, 5, 5, 5]


def test_healing_goes_where_it_is_most_needed():
    """MAG-2."""
    sheet = [source("Might", "2d12", 4), source("Grit", "2d6", 0), source("Wits", "2d6", 0)]

    def sizes(sheet, splits):
        return {each.name: each.size for each in healed(sheet, 3, splits=splits)}

    assert sizes(sheet, splits=False) == {"Grit": 6}
    assert sizes(sheet, splits=True) == {"Grit": 4, "Wits": 4, "Might": 6}
    assert sizes(sheet[:1], splits=True) == {"Might": 10}


def test_a_learning_clock_follows_complexity_and_its_target_the_method():
    """MAG-3, MAG-4, MAG-5, R24."""
    assert [learning.segments(n) for n in (5, 7, 8, 9, 11, 13, 20)] == [3, 3, 5, 5, 7, 10, 10]
    methods = product([False, True], repeat=2)
    assert [learning.study_target(9, taught=t, archaic=a) for t, a in methods] == [9, 11, 7, 9]


def test_the_books_fireball_is_mastered_as_printed():
    """MAG-7."""
    given, complexities = EXAMPLES["mastery-fireball"]["given"], []
    complexity, milestone = given["complexity"], learning.FIRST_MILESTONE
    for casts in given["casts"]:
        while casts >= milestone:
            complexity, _ = learning.mastered(complexity, 1, Mastery.COMPLEXITY)
            milestone = learning.next_milestone(milestone)
        complexities.append(complexity)

    assert (complexities, milestone) == (EXAMPLES["mastery-fireball"]["correct"], 40)
    assert learning.mastered(2, 3, Mastery.COMPLEXITY) == (1, 3)
    assert learning.mastered(2, 3, Mastery.MINIMUM) == (2, 2)
    with pytest.raises(Refused, match="minimum cannot fall below 1"):
        learning.mastered(9, 1, Mastery.MINIMUM)


def test_a_variant_pays_two_for_each_doubling_of_range():
    """MAG-8."""
    ice = GOUT.varied("Ice Storm", doublings=2, harder=1, debuff="Frozen")

    assert (ice.complexity, ice.range, str(ice.tier(3))) == (14, "80 m", "Frozen 1d4")


def test_backlash_grows_with_the_segments_lost():
    """MAG-10, R28."""
    sizes = [0, 0, 0, 0, 4, 4, 6, 6, 8, 12, 12, 12, 12, 20, 20]
    assert [channelling.backlash(filled) for filled in range(15)] == sizes
    counts = [channelling.interrupt_dice("2d4", margin).source.count for margin in (0, 1, 3, 99)]
    assert counts == [2, 2, 6, 30]


def test_the_odds_of_finishing_agree_with_a_case_worked_by_hand():
    """MAG-9: 1d4 against 4 fills a segment on a 4, and is exhausted by a 1. No group can earn
    momentum. Two segments take n rounds in (n - 1) ways, each two 4s and the rest 2s or 3s."""
    odds = channelling.finishing(hand("1d4"), 4, 0, 2)

    for rounds, chance in odds.within:
        exact = sum(
            (n - 1) * Fraction(1, 16) * Fraction(1, 2) ** (n - 2) for n in range(2, rounds + 1)
        )
        error = (exact * (1 - exact) / odds.trials) ** 0.5
        assert abs(chance - exact) < 3 * error
        assert 100 * 1.96 * error < odds.error <= 5


def test_the_odds_of_holding_a_spell_are_those_of_covering_every_die():
    """MAG-10: a d6 matches a d4 in 6 + 5 + 4 + 3 of 24 ways, though it never makes a 7."""
    braced = replace(hand("1d6"), contested=(channelling.interrupt_dice("1d4", 1),), bracing=True)

    assert prospects(braced, 7, 0).success.now == Fraction(18, 24)


def test_a_novice_is_told_that_a_summoning_is_hopeless():
    """MAG-9: 3d8 and 1d6 total 30 at most, and a segment takes four groups of 13."""
    assert channelling.finishing(hand("3d8", "1d6"), 13, 3, 12).hopeless
    assert not channelling.finishing(hand("3d8", "1d6"), 7, 1, 3).hopeless


def test_the_next_round_is_rolled_with_depletion_and_momentum():
    """MAG-9."""
    thrown = checks.Throw(source("Intellect", "2d20"), faces=(1, 14))

    later = channelling.next_round(checks.read(checks.Hand((thrown,)), 7, 1))

    assert [each.source.dice for each in later.own] == ["2d12", "1d6"]
