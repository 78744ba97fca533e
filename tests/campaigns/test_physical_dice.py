import pytest

from campaigns.core.refusal import Refused
from campaigns.rolls.physical import typed_or


def roll(text, sizes=(6, 6, 10)):
    with typed_or(text, None) as rng:
        return [rng.randint(1, size) for size in sizes]


@pytest.mark.parametrize("text", ["3 6 10", " 3,6, 0 ", "3; 6 and 10.", "３　６　１０", "3+6+10"])
def test_faces_read_the_same_however_they_are_separated(text):
    assert roll(text) == [3, 6, 10]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3 6", "has 3 dice, and you typed 2 faces"),
        ("3 6 1 1", "has 3 dice, and you typed 4 faces"),
        ("3 7 1", "Die 2 is a d6, which cannot show 7"),
        ("3 six 1", "“six” is not a face"),
    ],
)
def test_faces_that_do_not_fit_the_roll_are_explained(text, message):
    with pytest.raises(Refused, match=message):
        roll(text)
