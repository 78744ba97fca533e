"""Fitting people's own names into sentences, and choosing sentences that are not worn out."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from string import Formatter

import dice

NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine")
ORDINALS = ("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def the(name: str) -> str:
    """A name as it reads in the middle of a sentence."""
    return f"the {name[4:]}" if name.startswith("The ") else name


def bare(name: str) -> str:
    """A name that is to follow "the"."""
    return name[4:] if name.lower().startswith("the ") else name


def possessive(name: str) -> str:
    return name + ("'" if name.endswith("s") else "'s")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def aim(text: str) -> str:
    """A step or an arc, to follow "to". Most are written as commands; the rest are quoted."""
    text = text.rstrip(".!")
    first, _, rest = text.partition(" ")
    word = first.lower()
    noun = word in ("the", "a", "an") or (word.endswith("ing") and len(word) > 6)
    plural = word.endswith("s") and not word.endswith(("ss", "us"))
    if noun or plural or not rest or not first.isalpha() or first[1:] != word[1:]:
        return f"bring about “{text}”" if text else ""
    return f"{word} {rest}"


def spelled(number: int, words: Sequence[str] = NUMBERS) -> str:
    """Empty outside two to nine, so that a sentence which needs it is passed over."""
    return words[number - 2] if 2 <= number < len(words) + 2 else ""


class Voice:
    """Says each thing in whichever of its ways has been heard least of late."""

    def __init__(self, heard: Iterable[str], rng: dice.Rng) -> None:
        self.heard, self.rng = Counter(heard), rng
        self.words: dict[str, str] = {}
        self.said: list[str] = []

    def say(self, decks: Mapping[str, Sequence[str]], deck: str) -> str:
        ways = {
            f"{deck} {place}": line
            for place, line in enumerate(decks[deck])
            if all(self.words.get(name) for _, name, _, _ in Formatter().parse(line) if name)
        }
        if not ways:
            return ""
        least = min(self.heard[way] for way in ways)
        fresh = [way for way in ways if self.heard[way] == least]
        self.said.append(way := fresh[self.rng.randint(0, len(fresh) - 1)])
        # Every sentence is capitalised here, where a full stop cannot be part of someone's name.
        return ". ".join(capital(part.format_map(self.words)) for part in ways[way].split(". "))
