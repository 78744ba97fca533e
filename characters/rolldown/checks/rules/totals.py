"""Real dice, reported by what they came to: "3 groups, a 1 on Might"."""

import re
import unicodedata
from dataclasses import replace

from campaigns.core.refusal import Refused
from campaigns.core.words import counted, listed
from dice.steps import MOMENTUM

from .hand import Hand, Score, Throw, require_possible

EXAMPLE = "3 groups, a 1 on Might"
TOP = -1  # In place of a count of 1s: "top face on Hunger" (R44).
_WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
NUMBERS = {word: number for number, word in enumerate(_WORDS)} | {"no": 0, "a": 1}

_NUMBER = rf"[0-9]{{1,3}}|{'|'.join(NUMBERS)}"
_GROUPS = rf"(?P<groups>{_NUMBER}) ?(?:groups?|success(?:es)?)"
_PHRASES = (
    _GROUPS,
    rf"(?P<uncovered>{_NUMBER}) (?:di(?:c?e) )?uncovered",
    rf"(?:(?P<ones>{_NUMBER}) )?(?:1|one)['’]?s? (?:on|for|in)",
    r"(?:a )?(?P<top>top|max)(?: face)? (?:on|for|in)",
    r"(?:a |1)?d(?P<momentum>[0-9]{1,2})(?: momentum)?",
)
_FILLER = r"(?:and|with|the|my|no (?:1|one)['’]?s)\b|[ ,;.&+]"


def is_totals(text: str) -> bool:
    """Faces are only numbers. Anything with other words in it is read as totals."""
    return any(letter.isalpha() for letter in _plain(text).replace("and", ""))


def reported(hand: Hand, text: str) -> Hand:
    require_possible(hand)
    groups, uncovered, ones, momentum = None, 0, None, []
    shown: dict[int, int] = {}  # The 1s on each throw, or TOP, by its place in the hand.
    rest = _plain(text)
    while rest:
        place, name = _named(hand, rest, shown) if ones is not None else (0, "")
        if name and ones is not None:
            shown[place], rest = ones, rest.removeprefix(name)
            continue
        phrase = re.match(rf"(?:{'|'.join(_PHRASES)})\b|(?P<filler>{_FILLER})", rest)
        if phrase is None:
            names = listed(dict.fromkeys(each.source.name for each in hand.throws))
            raise Refused(
                f"Could not read “{rest[:30]}”. Type it like “{EXAMPLE}”. This roll has {names}."
            )
        rest = rest[phrase.end() :]
        if phrase["groups"]:
            groups = _number(phrase["groups"])
        elif phrase["uncovered"]:
            uncovered = _number(phrase["uncovered"])
        elif phrase["momentum"]:
            momentum.append(int(phrase["momentum"]))
        elif phrase["top"]:
            ones = TOP
        elif not phrase["filler"]:
            ones = _number(phrase["ones"] or "1")
    if groups is None:
        raise Refused(f"Say how many groups you made, like “{EXAMPLE}” or “no groups”.")
    if ones is not None and not shown:
        raise Refused(f"Say which source showed the 1, like “{EXAMPLE}”.")
    score = Score(groups, uncovered, tuple(momentum))
    _require_plausible(hand, score)
    counts = (shown.get(place, 0) for place in range(len(hand.throws)))
    return replace(hand.each(lambda each: _showing(each, next(counts))), totals=score)


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _number(word: str) -> int:
    return NUMBERS[word] if word in NUMBERS else int(word)


def _named(hand: Hand, text: str, taken: dict[int, int]) -> tuple[int, str]:
    """The longest name that `text` begins with. Namesakes are taken in turn."""
    names = [(place, _plain(each.source.name)) for place, each in enumerate(hand.throws)]
    found = [
        (place, name)
        for place, name in names
        if place not in taken and re.match(rf"{re.escape(name)}(?!\w)", text)
    ]
    return max(found, key=lambda pair: len(pair[1]), default=(0, ""))


def _showing(each: Throw, ones: int) -> Throw:
    if ones == TOP:
        return replace(each, faces=(each.source.size,))
    if ones > each.rolled:
        raise Refused(f"{each.source.name} rolls only {counted(each.rolled, 'die', 'dice')}.")
    return replace(each, faces=(1,) * ones)


def _require_plausible(hand: Hand, score: Score) -> None:
    contested = sum(each.source.count for each in hand.contested)
    if score.groups > hand.size:
        raise Refused(f"{counted(hand.size, 'die', 'dice')} cannot make {score.groups} groups.")
    if score.uncovered > contested:
        raise Refused(f"This roll has {counted(contested, 'contested die', 'contested dice')}.")
    if len(score.momentum) > score.groups:
        raise Refused("Each group earns one momentum die at most.")
    for size in score.momentum:
        if size not in MOMENTUM.values():
            raise Refused(f"Momentum is a d4, d6, d8, d10 or d12, not a d{size}.")
