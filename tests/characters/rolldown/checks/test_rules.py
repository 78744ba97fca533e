from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from campaigns.core.refusal import Refused
from characters.rolldown.checks import rules
from characters.rolldown.checks.rules import Hand, Score, Throw, drawing, odds, settling, totals
from characters.rolldown.checks.rules.result import regrouped
from meanwhile.demo.stage import LoadedDice

from .support import hand_of, showing, source

pytestmark = pytest.mark.once

MIGHT = source("Might", "3d8")


@pytest.mark.parametrize(
    ("faces", "minimum", "succeeded", "margin"),
    [((3, 3), 0, False, 0), ((3, 4), 0, True, 1), ((3, 4), 1, True, 0), ((3, 4), 2, False, 0)],
)
def test_success_takes_one_group_or_the_minimum(faces, minimum, succeeded, margin):
    """DICE-2, DICE-3"""
    result = rules.read(hand_of(faces), 7, minimum)

    assert (result.succeeded, result.margin) == (succeeded, margin)


@pytest.mark.parametrize(
    ("own", "message"),
    [
        ([Throw(MIGHT), Throw(MIGHT)], "room for one stat"),
        ([Throw(MIGHT, pushed=2)], "half of Might at most: 1 die"),
        ([Throw(MIGHT, paced=1, pushed=1)], "not both"),
        ([Throw(source("Sister", kind="relationship"), paced=1)], "not Sister"),
        ([Throw(source("Tonic", kind="item", consumable=True), pushed=1)], "not Tonic"),
    ],
)
def test_an_illegal_pool_is_refused(own, message):
    """DICE-1, DICE-6, DICE-7"""
    with pytest.raises(Refused, match=message):
        rules.require_legal(Hand(tuple(own)))


@pytest.mark.parametrize(
    ("own", "message"),
    [
        ([], "at least one source"),
        ([Throw(replace(MIGHT, size=0))], "Might is exhausted"),
        ([Throw(MIGHT, paced=3)], "at least one die"),
        ([Throw(MIGHT, pushed=4)], "has only 3 dice"),
        ([Throw(source(dice="12d6", kind="buff"))] * 6, "That is 72 dice"),
    ],
)
def test_an_impossible_pool_cannot_be_thrown(own, message):
    """DICE-1"""
    with pytest.raises(Refused, match=message):
        rules.throw(Hand(tuple(own)), Random(0))


@pytest.mark.parametrize(
    ("throw", "botched"),
    [
        (showing(1, 2), True),
        (showing(1, 2, kind="item"), True),
        (showing(2, 2), False),
        (showing(1, 6), False),
        (showing(1, 2, kind="relationship"), False),
        (showing(1, 2, kind="buff"), False),
        (Throw(MIGHT, paced=1, faces=(1, 2)), False),
        (Throw(source(dice="2d4"), pushed=1, faces=(2, 4)), True),
    ],
)
def test_a_botch_is_no_groups_and_a_step_off_a_stat_skill_or_item(throw, botched):
    """DICE-8"""
    assert rules.read(Hand((throw,)), 7, 0).botched == botched


@pytest.mark.parametrize(
    ("excess", "earned"),
    [(5, ()), (6, (4,)), (7, (4,)), (8, (6,)), (10, (8,)), (12, (10,)), (19, (10,)), (20, (12,))],
)
def test_momentum_follows_a_groups_excess(excess, earned):
    """DICE-9"""
    result = rules.read(hand_of((2, excess)), 2, 0)

    assert regrouped(result, [(0, 1)], []).momentum == earned


def test_neither_a_failure_nor_a_cover_earns_momentum():
    """DICE-9"""
    assert rules.read(hand_of((20,)), 7, 2).momentum == ()
    covered = rules.read(hand_of((20, 7), contested=(1,)), 7, 0)
    assert regrouped(covered, [(1,)], [(0,)]).score == Score(groups=1)


def test_groups_made_by_hand_do_not_score_past_an_unmet_debuff():
    """DICE-11"""
    result = regrouped(rules.read(hand_of((7, 7, 2), debuff=(3,)), 7, 0), [(0,), (1,)], [(2,)])

    assert result.verdict == "Failure: Sprain is not met"


def test_every_outcome_draws_each_die_once_and_scores_only_what_reaches_the_target():
    """DICE-3, DICE-11, DICE-12"""
    rng = Random(4)
    for _ in range(60):
        own = [Throw(source(f"S{n}", f"{rng.randint(1, 3)}d8", "buff")) for n in range(3)]
        debuffs = (Throw(source("Sprain", "2d4", "debuff")),) * rng.randint(0, 1)
        contested = (rules.hazard("Ice", 2, 6),) * rng.randint(0, 1)
        hand = rules.throw(Hand(tuple(own), debuffs, contested, rng.random() < 0.5), rng)
        thrown = sorted((t.source.name, face) for t in hand.throws for face in t.faces)
        offered = rules.outcomes(hand, 7, 1)

        assert len({each.result.score for each in offered}) == len(offered) <= 3
        for each in offered:
            tray = drawing.bunches(each.result)
            assert sorted((f.note, int(f.shows)) for b in tray for f in b.faces) == thrown
            scored = [sum(int(f.shows) for f in bunch.faces) for bunch in tray if bunch.scores]
            assert len(scored) == each.result.groups
            assert min(scored, default=7) >= 7


def test_uncovered_dice_cost_the_gms_choice_or_the_largest_die_still_standing():
    """DICE-12"""
    own = (showing(2, size=8), showing(2, name="Rope", size=4, kind="item"))
    result = rules.read(Hand(own, contested=(showing(9, 9, 9, kind="debuff"),)), 7, 0)

    assert settling.bill(result).toll == ("Might", "Might", "Might")
    assert settling.bill(result, ["Rope", "Rope"]).toll == ("Rope", "Might", "Might")


def test_the_odds_match_playing_out_every_roll():
    """DICE-6, DICE-7, DICE-8"""
    own = (Throw(source(dice="3d4"), paced=1), Throw(source("Rope", "2d4", "item"), pushed=1))
    hand = Hand(own, contested=(rules.hazard("Ice", 1, 4),))
    rolls = [
        rules.read(rules.throw(hand, LoadedDice(faces)), 7, 0)
        for faces in product(range(1, 5), repeat=4)
    ]

    def share(holds):
        return Fraction(sum(map(holds, rolls)), len(rolls))

    expected = odds.prospects(hand, 7, 0)
    close = {"abs": 0 if expected.exact else 0.02}
    assert expected.success.now == pytest.approx(share(lambda roll: roll.succeeded), **close)
    assert expected.botch.now == pytest.approx(share(lambda roll: roll.botched), **close)
    assert [(each.now, each.plain) for each in expected.depletes] == [
        (Fraction(1, 16), Fraction(37, 64)),
        (1, Fraction(7, 16)),
    ]


REPORTED = Hand(
    (Throw(MIGHT, paced=1), Throw(source("Might and main", "2d6", "skill"))),
    contested=(rules.hazard("Ice", 2, 6),),
)


@pytest.mark.parametrize(
    ("text", "score", "ones"),
    [
        ("3 groups, a 1 on Might", Score(3), [1, 0]),
        ("No groups; two 1's on MIGHT.", Score(0), [2, 0]),
        ("one group and a one on might and main", Score(1), [0, 1]),
        ("1s on might, might and main, 2 groups", Score(2), [1, 1]),
        ("2 groups, no 1s, 1 uncovered, a d6 momentum", Score(2, 1, (6,)), [0, 0]),
        ("2 groups, a 1 on Might, 1 uncovered", Score(2, 1), [1, 0]),
    ],
)
def test_real_dice_are_reported_in_plain_words(text, score, ones):
    hand = totals.reported(REPORTED, text)

    assert totals.is_totals(text)
    assert (hand.totals, [each.faces.count(1) for each in hand.own]) == (score, ones)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a 1 on Might", "how many groups"),
        ("2 groups, a 1 on", "which source"),
        ("2 groups, a 1 on Wits", "read “wits”.* has Might, Might and main and Ice"),
        ("5 groups", "4 dice cannot make 5 groups"),
        ("1 group, three 1s on Might", "Might rolls only 2 dice"),
        ("1 group, 3 uncovered", "has 2 contested dice"),
        ("1 group, d6, d8", "one momentum die at most"),
        ("1 group, d20 momentum", "not a d20"),
    ],
)
def test_totals_that_cannot_be_are_explained(text, message):
    with pytest.raises(Refused, match=message):
        totals.reported(REPORTED, text)
