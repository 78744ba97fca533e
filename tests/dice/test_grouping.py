"""DICE-3: the most groups that a roll can make."""

import random
from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dice import Grouping, best_grouping, search
from tests.dice.support import cut_in_three, seeded


def most_groups_by_exhaustion(faces, target):
    """For every subset, the best (groups closed, running total) over all orders of its dice."""
    best = [(0, 0)] * 2 ** len(faces)
    for subset in range(len(best)):
        for i, face in enumerate(faces):
            if subset >> i & 1:
                groups, running = best[subset ^ 1 << i]
                after = (groups + 1, 0) if running + face >= target else (groups, running + face)
                best[subset] = max(best[subset], after)
    return best[-1][0]


def count_groups(faces, target, exact=True):
    """The number of groups found, having checked that the grouping is legal and tidy."""
    grouping = best_grouping(faces, target)
    assert grouping.exact == exact
    assert sorted(chain(grouping.spare, *grouping.groups)) == sorted(faces)
    assert list(grouping.groups) == sorted(grouping.groups, reverse=True)
    for group in grouping.groups:
        assert list(group) == sorted(group, reverse=True)
        assert sum(group[:-1]) < target <= sum(group)
    return len(grouping.groups)


@pytest.mark.parametrize(
    ("faces", "target", "groups"),
    [
        ([1, 3, 4, 5, 1, 7, 10], 7, 4),
        ([1, 5, 7, 8, 5, 3, 2, 5, 4, 1, 12], 7, 6),  # The book overlooks the 12 and finds five.
        ([8, 5, 4, 3], 9, 2),
        ([7, 6, 2, 5, 3, 1], 9, 2),
        ([8, 7, 1, 3, 2, 1], 9, 2),
        ([8, 6, 5, 4, 2, 4, 10, 9, 7], 7, 6),
        ([7, 3, 4, 3, 2, 1, 3], 7, 3),
        ([8, 7, 2, 7, 1, 5, 4, 6, 3], 9, 4),
        ([8, 5, 4, 6, 3, 5, 2, 7, 6, 7], 9, 5),
    ],
)
def test_the_books_rolls_make_as_many_groups_as_they_can(faces, target, groups):
    assert count_groups(faces, target) == groups


def test_groups_come_largest_first_and_unneeded_dice_are_spare():
    assert best_grouping([3, 1, 9, 4, 2], 7) == Grouping(groups=((9,), (4, 3)), spare=(2, 1))


def test_no_dice_make_no_groups():
    assert best_grouping([], 7) == Grouping(groups=(), spare=())


@seeded
@given(st.lists(st.integers(1, 20), max_size=10), st.integers(1, 40))
def test_no_arrangement_of_any_roll_makes_more_groups(faces, target):
    assert count_groups(faces, target) == most_groups_by_exhaustion(faces, target)


@pytest.mark.parametrize("few_dice", [0, 10], ids=["with bounds", "without"])
def test_rolls_that_only_just_total_enough_agree_with_exhaustive_search(monkeypatch, few_dice):
    """With little slack, the first arrangement tried is often the wrong one."""
    monkeypatch.setattr(search, "_FEW_DICE", few_dice)
    rng = random.Random(few_dice)
    for _ in range(200):
        faces = rng.choices(rng.sample(range(1, 21), rng.randint(3, 9)), k=10)
        target = sum(faces) // rng.randint(2, 4)

        assert count_groups(faces, target) == most_groups_by_exhaustion(faces, target)


def test_sixty_dice_cut_from_twenty_exact_groups_are_put_back_together():
    rng = random.Random(2)
    for target in range(5, 21):
        faces = [face for _ in range(20) for face in cut_in_three(target, rng)]

        assert count_groups(faces, target) == 20


def test_even_faces_waste_a_point_on_every_group_with_an_odd_target():
    assert count_groups([2, 4, 6] * 20, 11) == 240 // 12


def test_huge_faces_get_the_best_grouping_found_within_the_work_limit():
    faces = random.Random(3).choices(range(10**5, 10**6), k=60)

    assert count_groups(faces, sum(faces) // 12, exact=False) == 11


@pytest.mark.parametrize(
    ("faces", "target"), [([0], 7), ([-1], 7), ([2.5], 7), (["3"], 7), ([True], 7), ([3], 0)]
)
def test_faces_and_targets_must_be_positive_whole_numbers(faces, target):
    with pytest.raises(ValueError, match="whole numbers"):
        best_grouping(faces, target)


def test_sixty_one_dice_are_too_many():
    with pytest.raises(ValueError, match="Up to 60"):
        best_grouping([1] * 61, 7)
