from dataclasses import replace

import pytest

from characters.rolldown.advancement.rules import Advance, offer
from characters.rolldown.sheet.rules import Kind, Source, read_dice
from factions.aid import rules as aid
from factions.founding.shipped import kinds, samples
from factions.holdings.rules import GROWTH, Lent, at_hand, is_spent, size_of, steps_lost
from factions.leaders.rules import is_above

pytestmark = pytest.mark.once

SOLDIERS = Source("", "Soldiers", Kind.RESOURCE, 2, 6, 6)


@pytest.mark.parametrize(
    ("size", "lent", "left"),
    [
        (6, Lent(False, 2, 6), "2d4"),
        (4, Lent(False, 2, 4), "exhausted"),
        (4, Lent(True, 1, 4), "1d4"),
        (6, Lent(True, 2, 6), "exhausted"),
    ],
)
def test_what_a_lender_can_still_roll(size, lent, left):
    """FAC-9."""
    assert at_hand(replace(SOLDIERS, size=size), lent).dice == left


def test_a_detachment_rejoins_at_the_lower_size():
    """FAC-9."""
    assert steps_lost(SOLDIERS, Lent(True, 1, 0), ()) == 2
    assert steps_lost(replace(SOLDIERS, size=4), Lent(True, 1, 6), ()) == 0


def test_lent_dice_count_towards_staying_alive():
    """FAC-10."""
    worn_out = replace(SOLDIERS, size=0)

    assert not is_spent(worn_out, Lent(True, 1, 4))
    assert not is_spent(SOLDIERS, Lent(True, 1, 0))
    assert is_spent(SOLDIERS, Lent(True, 2, 0))
    assert is_spent(worn_out, Lent(False, 2, 6))


@pytest.mark.parametrize(
    ("kind", "die", "size", "largest"), [(Kind.RESOURCE, 3, 4, 12), (Kind.RELATIONSHIP, 2, 3, 10)]
)
def test_prices_and_caps(kind, die, size, largest):
    """FAC-13, FAC-11."""
    young, grown = Source("", "", kind, 3, 8, 8), Source("", "", kind, 4, largest, largest)

    offers = [offer(young, way, track=GROWTH[kind]) for way in Advance]

    assert [(o.price, o.limit, o.capstone) for o in offers] == [(die, "", False), (size, "", False)]
    assert all(offer(grown, way, track=GROWTH[kind]).limit for way in Advance)


def test_size_follows_leadership():
    """FAC-3, FAC-17."""
    names = [size_of(leaders).name for leaders in range(6)]

    assert names == ["Small", "Small", "Medium", "Large", "Very large", "Massive"]
    assert size_of(2).guidance.startswith("4 to 6 resources")


def test_a_grandparent_is_above():
    assert is_above("crown", "squad", {"squad": "army", "army": "crown"})
    assert not is_above("squad", "crown", {"squad": "army", "army": "crown"})


def test_the_terms_of_a_request():
    """FAC-15."""
    worn = replace(SOLDIERS, size=4)

    assert aid.target(11, crisis=True, aligned=False) == 13
    assert aid.target(7, crisis=False, aligned=True) == 5
    assert [aid.stress([worn] * n + [SOLDIERS] * (4 - n)) for n in range(5)] == [0, 0, 1, 2, 2]


def test_the_book_samples_have_the_books_numbers():
    """SET-8."""
    dice = [[means.dice for means in plan.resources] for plan in samples.BOOK]
    progress = [
        (sum(beat.done for beat in beats) + 1, len(beats))
        for beats in (next(iter(plan.arcs.values())) for plan in samples.BOOK)
    ]

    assert [len(plan.leaders) for plan in samples.BOOK] == [1, 2, 4]
    assert dice == [
        ["2d4", "1d6"],
        ["2d6", "3d6", "2d6", "2d4"],
        ["3d10", "3d8", "2d8", "3d6", "2d6"],
    ]
    assert progress == [(2, 4), (3, 5), (4, 6)]


@pytest.mark.parametrize("plan", samples.SAMPLES + kinds.COMMON + kinds.EBB, ids=lambda p: p.name)
def test_every_shipped_step_fits_and_has_a_portent(plan):
    assert all(read_dice(each.dice) for each in (*plan.resources, *plan.ties))
    assert all(len(beat.text) <= 80 and beat.portent for beat in plan.steps)
    assert bool(plan.steps) == bool(plan.leaders)
