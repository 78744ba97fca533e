"""How typed rolls are read, and what a player is told when one cannot be."""

import random
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dice import NotationError, check_notation, roll
from tests.dice.support import Loaded, seeded

SPELLINGS = {
    "2d6 + 3": [
        "2D6+3",
        "  2d6\u00a0+\u202f3\n",
        "２ｄ６＋３",
        "\u200e2d6\u200b+3",
        "2d6+3.",
        "/r 2d6+3",
        "/ROLL 2d6+3",
        "!r2d6+3",
    ],
    "1d20 - 1": ["d20−1", "d20 – 1", "d20—1", "+d20 -1"],
    "(1d6 + 1) * 2 / 3": ["( d6+1 )×2÷3"],
    "1d100": ["d%"],
    "4dF": ["4df"],
    "4d6kh3": ["4d6k3", "4d6 k3", "4D6 KH3"],
    "2d20kh1 + 5": ["2d20k+5", "2d20 kh + 5"],
    "4d6dl1": ["4d6d1", "4d6d", "4d6pl1", "4d6 dl1"],
    "4d6dh1": ["4d6ph1", "4d6dh"],
    "3d6!": ["3d6x", "3d6x6", "3d6!6", "3d6 ie"],
    "3d6!2": ["3d6x=2"],
    "3d6!>=5": ["3d6x>=5", "3d6 ie5"],
    "4d6xokh3": ["4d6 k3 xo"],
    "2d6rr<=2": ["2d6 ir2", "2d6rr≤2"],
    "5d6>=5": ["5d6cs>=5", "5d6 t5", "5d6 >= 5", "5d6≥5"],
    "5d10!cs>=8f1": ["5d10! >=8 f1", "5d10!t8f=1"],
    "2d6[Holy Fire] + 3[STR]": ["2d6 [ Holy Fire ]+3[STR]"],
    "2d6": ["2d6[]", "2d6 #", "2d6 !"],
}


@pytest.mark.parametrize(("echo", "spellings"), SPELLINGS.items())
def test_every_spelling_of_a_roll_is_echoed_the_same_way(echo, spellings):
    for text in (echo, *spellings):
        assert check_notation(text) == echo


@pytest.mark.parametrize("notation", ["1d20", "1d20 + 5", "2d20kh1", "3d6!"])
@pytest.mark.parametrize(
    "comment",
    [
        *["damage", "Dex", "kick", "fire", "to hit", "reflex", "escape", "xp", "khopesh", "ironic"],
        *["x-ray", "t-rex", "t rex", "d'Artagnan’s riposte", "DC 15", "dc15", "(stealth)", ":)"],
        *["2nd attack", "10-foot pole", "room 2-3", "in 1/2 cover", "attack #2", "run — now!"],
        *["🎲🔥", "👩‍🚀", "攻撃！", "скрытность", "ضربة", "épée"],
    ],
)
def test_trailing_words_are_a_comment_and_are_kept_as_typed(notation, comment):
    result = roll(f"{notation} {comment}", random.Random(1))

    assert (result.notation, result.comment) == (notation, comment)


@pytest.mark.parametrize(
    ("text", "comment"),
    [
        ("1d6 # +1 sword, then 2d6", "+1 sword, then 2d6"),
        ("1d6 #k3", "k3"),
        ("1d6 ! 1d4 later", "1d4 later"),
        ("1d6, sneaking", "sneaking"),
        ("1d6 un\0stor\ud800able", "unstorable"),
    ],
)
def test_a_comment_loses_only_its_marker_and_what_cannot_be_stored(text, comment):
    result = roll(text, Loaded(6))

    assert (result.total, result.comment) == (6, comment)


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("2d6r1", "ro1 to reroll once, or rr1"),
        ("2d6 e6", "xo to explode once"),
        ("2d6!!", "xo to explode once"),
        ("5d6>4", ">=4 to include 4, or >=5"),
        ("5d6 < 3", "<=3 to include 3, or <=2"),
        ("3d6!>5", ">=5"),
        ("2d6 d8", "2d6 + d8"),
        ("3d6x10", "*10 to multiply"),
        ("2d6 x 2", "*2 to multiply"),
        ("(2d6)x2", "Multiply with *"),
        ("6d10t7f2", "f<=2"),
        ("6d10f1", "6d10>=7f1"),
        ("4d6ro1ro2", "ro<=2"),
        ("4d6ro", "2d6ro1"),
        ("4d6k>=3", "4d6kh3"),
        ("1d20 + 5 >= 15", "straight after them"),
        ("2d6 fire + 1d4 cold", "2d6[fire] + 3"),
        ("1d20 attack +5", "start the comment with #"),
        ("3d6 !>=5", "looks like part of the roll"),
        ("2d6 3", "Join dice"),
        ("2d6 1d8", "Join dice"),
        ("2d6 ^ 2", "Join dice"),
        ("1d20 + dex", "Join dice"),
        ("1d6 * 1.5", "whole numbers"),
        ("2d6damage", "Cannot read"),
        ("hello", "2d6 + 3"),
        (" ", "nothing to roll"),
        ("2d6 +", "stops short"),
        ("(2d6", "close any bracket"),
        ("0d6", "at least one die"),
        ("1d0", "at least one side"),
        ("2d6d8", "leaves no dice"),
        ("d1!", "explode forever"),
        ("d6!>=1", "explode forever"),
        ("d6rr<=6", "reroll forever"),
        ("1d6 / 0", "divide by zero"),
        ("6 / (1d6 - 1)", "divide by zero"),
        ("1001d6", "up to 1,000"),
        ("600d6 + 401d6", "up to 1,000"),
        pytest.param("1d" + "9" * 900, "up to 1,000,000", id="huge"),
        ("1000000 * 1000000 * 1d1000000", "smaller numbers"),
        pytest.param("(" * 490 + "1d6" + ")" * 490, "up to 10 levels", id="deep"),
        pytest.param("1d6 " + "a" * 1000, "too long", id="long"),
        pytest.param("d6+" * 300 + "1", "too long", id="long-echo"),
    ],
)
def test_a_doubtful_roll_is_refused_with_a_hint_before_any_die_is_drawn(text, hint):
    with pytest.raises(NotationError, match=re.escape(hint)):
        check_notation(text)
    with pytest.raises(NotationError, match=re.escape(hint)):
        roll(text, Loaded())


@seeded
@given(st.text(), st.sampled_from(["{}", "2d6{}", "2d6 {}", "2d6[{}]"]))
def test_any_text_is_either_rolled_or_refused(text, template):
    with suppress(NotationError):
        roll(template.format(text), random.Random(1))


def test_jumbled_notation_is_either_refused_or_echoed_in_a_form_that_rolls_the_same():
    pieces = "d6 2d4 4dF d% 0 1 2 6 ! x xo ie k kl d dh ro1 rr ir2 t5 cs f1 >= <= = > + - * / ( )"
    pieces = [*pieces.split(), " ", " ", "[a]", "[", "#", "fire", ".", "≥"]
    rng = random.Random(1)
    rolled = 0
    for seed in range(8000):
        text = rng.choice(["", "3d6", "4dF"]) + "".join(rng.choices(pieces, k=rng.randint(1, 5)))
        try:
            first = roll(text, random.Random(seed))
        except NotationError:
            continue
        again = roll(first.notation, random.Random(seed))
        rolled += 1

        assert (again.notation, again.terms) == (first.notation, first.terms)
        assert again.total == first.total
    assert rolled > 500
