"""What typed rolls add up to, and what is recorded of each die."""

import random

import pytest

from dice import Die, NotationError, Roll, Term, roll
from tests.dice.support import Loaded


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6 + 3", [2, 5], 10),
        ("d%", [100], 100),
        ("4dF", [-1, -1, 0, 1], -1),
        ("4d6kh3", [3, 1, 6, 3], 12),
        ("2d20kl", [17, 4], 4),
        ("2d6kh5", [1, 2], 3),
        ("4d6d1", [2, 2, 2, 5], 9),
        ("4d6dh1", [3, 1, 6, 3], 7),
        ("5d6dl1dh1", [1, 2, 3, 4, 6], 9),
        ("2d6!", [6, 2, 6, 1], 15),
        ("2d6!>=5", [5, 4, 6, 1], 16),
        ("2d6xo", [6, 6, 6, 1], 19),
        ("2d6ro1", [1, 4, 1], 5),
        ("2d6rr1", [1, 4, 1, 3], 7),
        ("1d6rr2", [1], 1),
        ("1d6ir2", [1, 2, 3], 3),
        ("5d6>=5", [1, 4, 5, 6, 6], 3),
        ("3d6<=2", [1, 2, 3], 2),
        ("4d10t7f1", [1, 1, 7, 6], -1),
        ("2 + 3 * 4", [], 14),
        ("(1d4 + 2) * 3", [1], 9),
        ("10 - 3 - 2", [], 5),
        ("7 / 2", [], 3),
        ("-7 / 2", [], -4),
        ("1d6 - -1d4", [2, 3], 5),
    ],
)
def test_a_roll_draws_the_dice_it_needs_and_totals_them(text, faces, total):
    rng = Loaded(*faces)

    assert roll(text, rng).total == total
    assert rng.left == []


def test_dice_are_rerolled_then_exploded_then_kept_then_counted_however_they_were_typed():
    result = roll("3d6 t5 k2 ie6 ro1", Loaded(1, 5, 2, 6, 5))

    assert result.total == 2
    assert result.terms[0].counts
    assert result.terms[0].dice == (
        Die(6, 1, kept=False, rerolled=True),
        Die(6, 6, exploded=True, score=1),
        Die(6, 5, kept=False),
        Die(6, 5, score=1),
        Die(6, 2, kept=False),
    )


def test_a_roll_records_its_reading_its_comment_and_each_set_of_dice():
    assert roll("D8[Fire]-dF+2 Flame Blade", Loaded(7, 1)) == Roll(
        total=8,
        notation="1d8[Fire] - 1dF + 2",
        comment="Flame Blade",
        terms=(
            Term("1d8", "Fire", (Die(8, 7),), value=7, counts=False),
            Term("1dF", "", (Die(3, 1, fudge=True),), value=1, counts=False),
        ),
    )


def test_a_label_on_brackets_reaches_the_dice_that_have_none():
    result = roll("(1d6 + 1d4[cold])[fire] + 1d8", Loaded(1, 1, 1))

    assert [term.label for term in result.terms] == ["fire", "cold", ""]


def test_without_a_source_the_dice_leave_the_global_generator_alone():
    before = random.getstate()

    assert 1000 <= roll("1000d6").total <= 6000
    assert random.getstate() == before


@pytest.mark.parametrize("text", ["1d6!", "1d6rr6", "999d6 + 1d6xo"])
def test_a_lucky_streak_stops_at_a_thousand_dice(text):
    with pytest.raises(NotationError, match="past 1,000 dice"):
        roll(text, Loaded(*[6] * 1000))
