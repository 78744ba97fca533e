"""Runes and decks.

A rune is one integer, its power above its sign, because the bots copy and sort thousands of hands
a second. Sorted runes are therefore in order of power.
"""

from collections.abc import Sequence
from typing import Final, TypeAlias

Rune: TypeAlias = int

PLAIN: Final = 0
OFFERING: Final = 1
AWAKENING: Final = 2
RESTLESS: Final = 3
TOUCH: Final = 4
FINAL_WORD: Final = 5
HAUNTING: Final = 6
RAGE: Final = 7
OMEN: Final = 8
QUEEN: Final = 9
MXTRESS: Final = 10

# Stored decks and moves use these names, in the order of the signs above.
SIGNS: Final = (
    "plain", "offering", "awakening", "restless", "touch", "final-word",
    "haunting", "rage", "omen", "queen", "mxtress",
)  # fmt: skip

SIGN_BITS: Final = 4
SIGN_MASK: Final = 15
FACE_DOWN: Final = -2

HAND: Final = 10
MOST_POWER: Final = 20
MOST_RUNES: Final = 200
# The rulebook prints these powers. A Final Word has none until it is played.
FIXED_POWERS: Final = {FINAL_WORD: 0, HAUNTING: 1, OMEN: 1, MXTRESS: 13}


def rune(sign: int, power: int) -> Rune:
    return power << SIGN_BITS | sign


def sign_of(card: Rune) -> int:
    return card & SIGN_MASK


def power_of(card: Rune, haunted: bool = False) -> int:
    """DS-13, DS-17: under a Haunting Loss every rune but the Mxtress counts 1."""
    return 1 if haunted and card & SIGN_MASK != MXTRESS else card >> SIGN_BITS


FRESH_OMEN: Final = rune(OMEN, 1)
RETURNED_OMEN: Final = rune(OMEN, 5)
UNSPOKEN_FINAL_WORD: Final = rune(FINAL_WORD, 0)


def printed(card: Rune) -> Rune:
    """The rune as it is in the deck, without the power that it gained in a word."""
    if card == RETURNED_OMEN:
        return FRESH_OMEN
    return UNSPOKEN_FINAL_WORD if card & SIGN_MASK == FINAL_WORD else card


def spell(card: Rune) -> str:
    return f"{SIGNS[sign_of(card)]}:{power_of(card)}"


def read(spelled: str) -> Rune:
    sign, power = spelled.split(":")
    return rune(SIGNS.index(sign), int(power))


# Sign, power and copies. This list is our own: the rulebook does not give the publisher's.
DEFAULT_LIST: Final = (
    (PLAIN, 1, 3), (PLAIN, 2, 4), (PLAIN, 3, 5), (PLAIN, 4, 6),
    (PLAIN, 5, 6), (PLAIN, 6, 5), (PLAIN, 7, 4), (PLAIN, 8, 4),
    (OFFERING, 2, 6), (AWAKENING, 0, 2), (RESTLESS, 3, 3), (TOUCH, 1, 2), (FINAL_WORD, 0, 2),
    (HAUNTING, 1, 2), (RAGE, 1, 2), (OMEN, 1, 2), (QUEEN, 5, 1), (MXTRESS, 13, 1),
)  # fmt: skip
DEFAULT_DECK: Final = tuple(
    rune(sign, power) for sign, power, copies in DEFAULT_LIST for _ in range(copies)
)


def check_rune(card: Rune) -> None:
    sign, power = sign_of(card), power_of(card)
    if sign >= len(SIGNS) or not 0 <= power <= MOST_POWER:
        raise ValueError(f"A rune has one of the eleven signs and a power of 0 to {MOST_POWER}.")
    if FIXED_POWERS.get(sign, power) != power:
        raise ValueError(f"The rules fix this rune’s printed power at {FIXED_POWERS[sign]}.")


def check_deck(deck: Sequence[Rune], seats: int) -> None:
    """Raise `ValueError`, with the reason, unless that many seats can play with this deck."""
    if len(deck) < HAND * seats:
        raise ValueError(
            f"{seats} seats need {HAND * seats} runes, ten each. This deck has {len(deck)}."
        )
    if len(deck) > MOST_RUNES:
        raise ValueError(f"A deck holds at most {MOST_RUNES} runes. This one has {len(deck)}.")
    for card in set(deck):
        check_rune(card)
