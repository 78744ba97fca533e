"""DICE-3: the chance of each number of groups."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from dice import best_grouping, group_odds, odds


@pytest.mark.parametrize(
    ("sizes", "target"),
    [
        ((10, 6, 4, 4), 9),
        ((6, 6, 6, 4, 4), 7),
        ((4, 4, 4, 4, 4, 4), 6),
        ((12, 8, 6, 4), 8),
        ((20, 20, 8), 23),
        ((8, 4), 1),
        ((4, 4), 50),
    ],
)
def test_the_odds_are_those_of_grouping_every_possible_roll(sizes, target):
    rolls = product(*(range(1, size + 1) for size in sizes))
    ways = Counter(len(best_grouping(roll, target).groups) for roll in rolls)

    found = group_odds(" + ".join(f"1d{size}" for size in sizes), target)

    assert found.exact
    assert found.chances == tuple(Fraction(ways[n], ways.total()) for n in range(max(ways) + 1))


def test_two_d6_reach_seven_on_twenty_one_rolls_in_thirty_six():
    found = group_odds("2d6", 7)

    assert [found.at_least(n) for n in (-1, 0, 1, 2)] == [1, 1, Fraction(21, 36), 0]


def test_the_goblin_attack_has_exact_odds():
    assert group_odds("1d10 + 3d8 + 6d6 + 1d12", 7).exact


def test_spacing_case_and_order_do_not_matter_to_a_pool():
    assert group_odds(" D8+2d6 ", 7) == group_odds("1d6 + 1d8 + 1d6", 7)


@pytest.mark.parametrize(("pool", "target"), [("1d10 + 3d8 + 6d6 + 1d12", 7), ("6d20", 13)])
def test_an_estimate_is_labelled_and_within_two_points(monkeypatch, pool, target):
    truth = group_odds(pool, target)
    monkeypatch.setattr(odds, "_MOST_UPDATES", 0)

    guess = group_odds(pool, target)

    assert (truth.exact, guess.exact) == (True, False)
    assert all(abs(guess.at_least(n) - truth.at_least(n)) < 0.02 for n in range(12))


def test_a_huge_pool_gets_the_same_estimate_every_time():
    guess = group_odds("60d20", 13)

    assert not guess.exact
    assert guess.at_least(0) == 1
    assert guess == group_odds("60d20", 13)


@pytest.mark.parametrize(
    ("pool", "target", "reason"),
    [
        ("", 7, "like 3d8"),
        ("2d6 + 3", 7, "like 3d8"),
        ("2d6 - 1d4", 7, "like 3d8"),
        ("4d6kh3", 7, "like 3d8"),
        ("0d6", 7, "like 3d8"),
        ("2d0", 7, "1 to 20 sides"),
        ("1d100", 7, "1 to 20 sides"),
        ("40d6 + 21d8", 7, "up to 60"),
        ("2d6", 0, "whole numbers"),
        ("2d6", 7.5, "whole numbers"),
    ],
)
def test_a_bad_pool_or_target_is_refused_with_the_reason(pool, target, reason):
    with pytest.raises(ValueError, match=reason):
        group_odds(pool, target)
