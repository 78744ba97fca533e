"""The book's worked rolls. Where it miscounts its own groups, the true count is expected."""

import json
from pathlib import Path

import pytest

from characters.rolldown.checks import rules
from characters.rolldown.checks.rules import odds, settling
from characters.rolldown.checks.rules.result import regrouped
from meanwhile.demo.stage import LoadedDice

from .support import hand_of, source

pytestmark = pytest.mark.once

EXAMPLES = json.loads(Path(__file__).with_name("examples.json").read_text("utf-8"))


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_worked_roll_makes_its_groups_and_wears_down_its_sources(name):
    """DICE-1, DICE-3, DICE-5, DICE-6, DICE-7"""
    case = EXAMPLES[name]
    own = tuple(
        rules.Throw(source(p["name"], p["dice"], p["kind"]), p.get("paced", 0), p.get("pushed", 0))
        for p in case["pools"]
    )
    rng = LoadedDice(face for pool in case["pools"] for face in pool["faces"])

    result = rules.read(rules.throw(rules.Hand(own), rng), case["target"] or 7, case["minimum"])

    assert rng.faces == []
    assert [each.after.size for each in settling.bill(result).wear] == [
        pool["after"] for pool in case["pools"]
    ]
    if case["target"]:
        assert result.groups == case["groups"]


@pytest.mark.parametrize(
    ("faces", "groups"), [((1, 3, 4, 5, 1, 7, 10), 4), ((6, 6, 5, 2, 1, 1), 3)]
)
def test_the_first_grouping_and_one_that_greed_gets_wrong(faces, groups):
    """DICE-3"""
    assert rules.read(hand_of(faces), 7, 0).groups == groups


@pytest.mark.parametrize(
    ("d8s", "d6s", "d4s", "contested", "most"),
    [(2, 7, 0, 0, 4), (2, 7, 0, 5, 2), (2, 4, 2, 0, 4), (0, 4, 0, 0, 2), (2, 7, 0, 4, 2)],
    ids=["chainmail", "burning-the-depot", "bribe", "asking-the-militia", "raid"],
)
def test_the_best_that_a_roll_printed_without_faces_could_do(d8s, d6s, d4s, contested, most):
    """DICE-3, DICE-12"""
    hand = hand_of((8,) * d8s + (6,) * d6s + (4,) * d4s, contested=(1,) * contested)

    assert rules.read(hand, 9, 0).groups == most


def test_flipping_the_table_is_two_groups_or_one_and_a_d8_of_momentum():
    """DICE-9"""
    offered = rules.outcomes(hand_of((8, 5, 4, 3)), 9, 0)

    assert [(each.name, each.result.groups, each.result.momentum) for each in offered] == [
        ("Most groups", 2, ()),
        ("Best momentum", 1, (8,)),
    ]


@pytest.mark.parametrize(("per_die", "needs"), [(False, [6]), (True, [1, 2, 3])])
def test_a_debuff_of_1_2_3_sets_its_targets_and_steps_down(per_die, needs):
    """DICE-11"""
    hand = hand_of((7,), debuff=(1, 2, 3), per_die=per_die)

    assert [demand.need for demand in hand.demands] == needs
    assert [each.after.size for each in settling.relief(rules.read(hand, 7, 0))] == [4]


@pytest.mark.parametrize(
    ("faces", "debuff", "per_die", "met", "groups"),
    [
        ((7, 6, 5, 2), (1, 2, 3), False, True, 2),
        ((7, 6, 5, 2), (1, 2, 3), True, True, 1),
        ((4, 3), (5, 6), False, False, 0),
        ((4, 3), (5, 6), True, False, 0),
    ],
)
def test_a_debuff_is_met_before_anything_scores(faces, debuff, per_die, met, groups):
    """DICE-11"""
    result = rules.read(hand_of(faces, debuff, per_die=per_die), 7, 0)

    assert (not result.unmet, result.groups) == (met, groups)


def test_contested_dice_are_covered_or_paid_for():
    """DICE-12"""
    safe, most, *_ = rules.outcomes(hand_of((2, 4, 2, 5, 5, 7), contested=(1, 3, 5)), 7, 0)
    # The book's second way: the 4 covers the 3, and 5+2, 5+2 and 7 score.
    printed = regrouped(safe.result, [(3, 0), (4, 2), (5,)], [(), (1,), ()])

    scores = [(each.groups, each.score.uncovered) for each in (safe.result, most.result, printed)]
    assert scores == [(2, 0), (3, 2), (3, 2)]


@pytest.mark.parametrize(
    ("count", "size", "rolls"),
    [(1, 4, 4), (1, 6, 10), (1, 8, 18), (1, 10, 28), (1, 12, 40), (3, 6, 4.1), (2, 6, 5.56)],
)
def test_how_long_dice_last(count, size, rolls):
    """DICE-13"""
    assert float(odds.life(count, size)) == pytest.approx(rolls, abs=0.005)
