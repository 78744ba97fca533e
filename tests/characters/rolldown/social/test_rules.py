import json
from pathlib import Path

import pytest

from characters.rolldown.sheet.rules import read_dice
from characters.rolldown.social import rules
from characters.rolldown.social.rules import Move

pytestmark = pytest.mark.once
EXAMPLES = json.loads(Path(__file__).with_name("examples.json").read_text())


@pytest.mark.parametrize("case", EXAMPLES, ids=lambda case: case["id"])
def test_the_books_evidence_cancels_as_printed(case):
    """SOC-8."""
    left = rules.cancelled(*map(read_dice, case["given"].values()))

    assert list(left) == [dice and read_dice(dice) for dice in case["correct"].values()]


def test_unequal_sizes_cancel_whatever_their_counts():
    """SOC-8, R21: a d6 lasts two steps, which take a d10 to a d6."""
    assert rules.cancelled((5, 6), (1, 10)) == (None, (1, 6))


@pytest.mark.parametrize(
    ("move", "strength", "force", "after"),
    [
        (Move.ARGUE, 0, 2, 2),
        (Move.ARGUE, 0, 0, 0),
        (Move.ARGUE, 0, None, None),
        (Move.BOLSTER, 2, 3, 5),
        (Move.WEAKEN, 3, 2, 1),
        (Move.WEAKEN, 2, 2, None),
        (Move.WEAKEN, 0, 0, None),
        (Move.WEAKEN, 0, None, 0),
    ],
)
def test_a_margin_makes_bolsters_or_weakens_an_argument(move, strength, force, after):
    """SOC-5, SOC-6, R20."""
    assert rules.strength_after(move, strength, force) == after


def test_an_unrefuted_argument_is_as_strong_as_the_defence_was_short():
    """SOC-7."""
    assert [rules.unrefuted(groups, 3) for groups in range(5)] == [3, 2, 1, None, None]


def test_the_track_starts_from_the_disposition_and_has_ends():
    """SOC-9, R22."""
    assert rules.standing(-2, supporting=4, opposing=1, reach=5) == 1
    assert rules.standing(2, supporting=9, opposing=1, reach=5) == 5
    assert rules.standing(0, supporting=0, opposing=7, reach=5) == -5
