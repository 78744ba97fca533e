"""Real dice, typed in: one more source of faces for the same rules."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

import dice
from campaigns.core.refusal import Refused
from campaigns.core.words import counted

SEPARATORS = r"[\s,;./+&|、-]+|\band\b"


class TypedDice:
    def __init__(self, text: str) -> None:
        words = re.split(SEPARATORS, unicodedata.normalize("NFKC", text).lower())
        self.words = [word for word in words if word]
        self.asked = 0

    def randint(self, a: int, b: int) -> int:
        self.asked += 1
        if self.asked > len(self.words):
            return a  # Carry on, so that the refusal can say how many dice the roll has.
        word = self.words[self.asked - 1]
        if not (word.isascii() and word.isdigit() and len(word) < 5):
            raise Refused(f"“{word[:20]}” is not a face. Type numbers, with spaces between them.")
        face = 10 if b == 10 and word == "0" else int(word)  # A d10 prints its ten as 0.
        if not a <= face <= b:
            raise Refused(f"Die {self.asked} is a d{b}, which cannot show {face}.")
        return face


@contextmanager
def typed_or(text: str, live: dice.Rng) -> Iterator[dice.Rng]:
    """The faces in `text`, in the order that the rule rolls them, or `live` dice if it is empty."""
    if not text.strip():
        yield live
        return
    yield (typed := TypedDice(text))
    if typed.asked != len(typed.words):
        wanted, given = counted(typed.asked, "die", "dice"), counted(len(typed.words), "face")
        raise Refused(f"That roll has {wanted}, and you typed {given}.")
