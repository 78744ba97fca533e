"""DICE-5 to DICE-8, DICE-11, DICE-12: the odds of success, a botch and depletion."""

from fractions import Fraction
from itertools import islice, product

import pytest

from dice import check_odds as module
from dice.check_odds import CheckOdds, Rolled, check_odds
from tests.dice.exhaustive import outcomes


def by_playing_every_roll(sources, target, minimum=0, debuffs=(), contested=()):
    thrown = [source.count - source.paced - source.pushed for source in sources]
    sizes = [source.size for source, n in zip(sources, thrown, strict=True) for _ in range(n)]
    sizes += [size for count, size in debuffs for _ in range(count)] + list(contested)
    played = []
    for roll in map(iter, product(*(range(1, size + 1) for size in sizes))):
        faces, depleted, worn = [], [], False
        for source, n in zip(sources, thrown, strict=True):
            own = list(islice(roll, n))
            faces += own + [source.size] * source.pushed
            depleted.append(source.pushed > 0 or own.count(1) > source.paced)
            worn |= source.can_botch and depleted[-1]
        needs = [sum(islice(roll, count)) for count, _ in debuffs]
        groups = max(outcomes(faces, target, needs, list(roll))).groups
        played.append((groups >= max(minimum, 1), worn and not groups, *depleted))
    success, botch, *depletes = (Fraction(sum(c), len(played)) for c in zip(*played, strict=True))
    return CheckOdds(success, botch, tuple(depletes), exact=True)


BUFF = Rolled(1, 4, can_botch=False)


@pytest.mark.parametrize(
    "check",
    [
        ([Rolled(2, 6), BUFF], 7),
        ([Rolled(2, 8), Rolled(2, 4)], 5, 2),
        ([Rolled(3, 8, paced=1), Rolled(1, 6)], 9),
        ([Rolled(4, 4, pushed=2), BUFF], 7, 2),
        ([Rolled(2, 6, pushed=1), BUFF], 11),
        ([Rolled(2, 6), BUFF], 5, 0, [(2, 4)]),
        ([Rolled(3, 6, paced=1), BUFF], 5, 0, [], [4, 4]),
        ([Rolled(2, 4, pushed=1), Rolled(2, 4)], 3, 2, [(1, 4)], [6]),
        ([Rolled(2, 6)], 1, 0, [(1, 4), (1, 4)]),
        ([], 7),
        ([], 7, 0, [], [6]),
    ],
)
def test_the_odds_are_those_of_playing_every_possible_roll(check):
    assert check_odds(*check) == by_playing_every_roll(*check)


def test_pacing_one_of_three_d8_depletes_only_on_two_ones():
    assert check_odds([Rolled(3, 8, paced=1)], 7).depletes == (Fraction(1, 64),)


def test_a_buff_alone_cannot_botch():
    assert check_odds([BUFF], 7) == CheckOdds(0, 0, (Fraction(1, 4),), exact=True)


def test_an_unopposed_check_that_needs_one_group_is_exact_even_with_sixty_dice():
    assert check_odds([Rolled(30, 20), Rolled(30, 12, paced=5)], 13).exact


@pytest.mark.parametrize(
    "check",
    [
        ([Rolled(3, 6, paced=1), BUFF, Rolled(1, 8)], 7, 0, [(2, 4)], [4]),
        ([BUFF, Rolled(4, 6, pushed=1)], 7, 2, [], [6, 4]),
        ([Rolled(2, 6), Rolled(2, 4)], 9),
    ],
)
def test_an_estimate_is_labelled_repeatable_and_within_two_points(monkeypatch, check):
    truth = check_odds(*check)
    monkeypatch.setattr(module, "_MOST_UPDATES", 0)

    guess = check_odds(*check)

    assert (truth.exact, guess.exact) == (True, False)
    assert abs(guess.success - truth.success) < 0.02
    assert abs(guess.botch - truth.botch) < 0.02
    assert guess.depletes == truth.depletes
    assert guess == check_odds(*check)


def test_a_large_opposed_check_is_estimated():
    assert not check_odds([Rolled(10, 8), Rolled(10, 6)], 9, 2, [(3, 6)], [8, 8, 6]).exact


def test_more_dice_cannot_be_paced_than_the_source_has():
    with pytest.raises(ValueError, match="does not have"):
        Rolled(2, 6, paced=3)


@pytest.mark.parametrize(
    ("check", "reason"),
    [
        (([Rolled(61, 6)], 7), "up to 60"),
        (([Rolled(2, 0)], 7), "1 to 20 sides"),
        (([BUFF], 7, 0, [], [100]), "1 to 20 sides"),
        (([BUFF], 0), "whole numbers"),
    ],
)
def test_a_check_that_cannot_be_rolled_is_refused_with_the_reason(check, reason):
    with pytest.raises(ValueError, match=reason):
        check_odds(*check)
