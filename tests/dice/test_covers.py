"""DICE-9, DICE-11, DICE-12: spending a roll on debuffs, contested dice, groups and momentum."""

import random
from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dice import covers, search
from dice.covers import alternatives, best_momentum, most_groups, safest
from dice.steps import momentum_die
from tests.dice.exhaustive import Outcome, outcomes
from tests.dice.support import cut_in_three, seeded


def outcome_of(plan, faces, target, debuffs=(), contested=()):
    """What a plan achieves, having checked that it is legal."""
    used = chain(plan.spare, *plan.groups, *plan.debuff_covers, *plan.contested_covers)
    assert sorted(used) == sorted(faces)
    assert all(sum(group) >= target for group in plan.groups)
    for cover, face in zip(plan.contested_covers, contested, strict=True):
        assert not cover or sum(cover) >= face
    paid = zip(plan.debuff_covers, debuffs, strict=True)
    assert plan.debuffs_met == all(sum(cover) >= need for cover, need in paid)
    assert plan.debuffs_met or not plan.groups
    excess = max(map(sum, plan.groups), default=target) - target
    return Outcome(plan.debuffs_met, len(contested) - plan.uncovered, len(plan.groups), excess)


def assert_no_plan_can_be_bettered(*roll, minimum):
    def groups_first(outcome):
        return outcome.debuffs_met, outcome.groups, outcome

    def momentum_first(outcome):
        return momentum_die(outcome.excess) * (outcome.groups >= minimum), outcome

    possible = outcomes(*roll)
    assert outcome_of(safest(*roll), *roll) == max(possible)
    assert outcome_of(most_groups(*roll), *roll) == max(possible, key=groups_first)
    assert outcome_of(best_momentum(*roll, minimum), *roll) == max(possible, key=momentum_first)


@seeded
@given(
    st.lists(st.integers(1, 20), max_size=7),
    st.integers(1, 25),
    st.lists(st.integers(1, 25), max_size=2),
    st.lists(st.integers(1, 20), max_size=3),
    st.integers(0, 3),
)
def test_no_arrangement_of_any_roll_beats_a_plan(faces, target, debuffs, contested, minimum):
    assert_no_plan_can_be_bettered(faces, target, debuffs, contested, minimum=minimum)


@pytest.mark.parametrize("few_dice", [0, 8], ids=["with bounds", "without"])
def test_rolls_of_the_kind_seen_at_a_table_agree_with_exhaustive_search(monkeypatch, few_dice):
    monkeypatch.setattr(search, "_FEW_DICE", few_dice)
    rng = random.Random(few_dice)
    for _ in range(60):
        faces = [rng.randint(1, rng.choice([4, 6, 8, 12])) for _ in range(8)]
        debuffs = rng.choices(range(1, 13), k=rng.randint(0, 2))
        contested = rng.choices(range(1, 9), k=rng.randint(0, 3))

        assert_no_plan_can_be_bettered(faces, rng.randint(5, 13), debuffs, contested, minimum=1)


def test_the_books_contested_roll_is_two_safe_groups_or_three_with_two_dice_uncovered():
    plans = alternatives([2, 4, 2, 5, 5, 7], 7, contested=[1, 3, 5])

    assert (len(plans["safest"].groups), plans["safest"].uncovered) == (2, 0)
    assert (len(plans["most_groups"].groups), plans["most_groups"].uncovered) == (3, 2)


def test_flipping_the_table_is_two_groups_or_one_that_earns_a_d8():
    plans = alternatives([8, 5, 4, 3], 9)

    assert list(plans) == ["safest", "momentum"]
    assert plans["safest"].groups == ((8, 3), (5, 4))
    assert plans["momentum"].groups == ((8, 5, 4, 3),)


def test_momentum_is_not_offered_at_the_price_of_failing():
    assert list(alternatives([8, 5, 4, 3], 9, minimum=2)) == ["safest"]


def test_momentum_is_not_offered_when_the_most_groups_already_earn_it():
    assert list(alternatives([13], 7, contested=[2])) == ["safest", "most_groups"]


def test_contested_dice_are_covered_even_when_a_debuff_is_unmet():
    plan = safest([5, 3], 3, debuffs=[9], contested=[6, 20])

    assert (plan.debuffs_met, plan.groups) == (False, ())
    assert (plan.debuff_covers, plan.contested_covers) == (((),), ((5, 3), ()))


def test_thirty_dice_cut_from_exact_covers_and_groups_are_put_back_together():
    rng = random.Random(4)
    for target in range(5, 21):
        debuffs, contested = rng.sample(range(3, 19), 2), rng.sample(range(3, 21), 3)
        faces = [f for need in debuffs + contested + [target] * 5 for f in cut_in_three(need, rng)]
        roll = faces, target, debuffs, contested

        plan = safest(*roll)

        assert plan.exact
        assert outcome_of(plan, *roll) == Outcome(debuffs_met=True, covered=3, groups=5, excess=0)


def test_plans_cut_short_by_the_work_limit_are_legal_and_say_so(monkeypatch):
    monkeypatch.setattr(covers, "_STEPS_FOR_MANY", 0)
    roll = random.Random(5).choices(range(21, 100), k=60), 150, [140, 90], [30, 120, 170]

    for plan in alternatives(*roll).values():
        assert not plan.exact
        assert outcome_of(plan, *roll).groups > 15


@pytest.mark.parametrize("against", [{"debuffs": [0]}, {"contested": [2.5]}])
def test_debuffs_and_contested_dice_must_be_positive_whole_numbers(against):
    with pytest.raises(ValueError, match="whole numbers"):
        safest([3], 7, **against)
