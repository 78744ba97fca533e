"""What everybody saw happen, as sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

from darksigns.decks.faces import face
from darksigns.engine.stars import star_name
from darksigns.engine.state import NOBODY, Beat

SENTENCES = {
    "chose": "{who} chose {star}.",
    "renewed": "Hands were refilled to ten.",
    "reshuffled": "The Void became the deck.",
    "returned": "An Omen returned to {who}.",
    "played": "{who} played {rune}.",
    "unearthed": "The pile gave {who} {rune}.",
    "fetched": "{who} took {rune} from the Void.",
    "banished": "{who} lost {rune}.",
    "stole": "{who} stole {rune} from {victim}.",
    "gave": "{who} gave the Queen a rune.",
    "picked": "{who} gave the Queen {rune} from the Void.",
    "buried": "{who} hid a pile on {star}.",
    "retreated": "{who} retreated.",
    "silenced": "{who} had to retreat.",
    "emptied": "{who} ran out of runes.",
    "overreached": "{who}, the Keeper, took too much and left the match.",
    "ended": "{who} took {star}, {score}.",
}
TIE = "A tie, {score}: nobody took {star}."


@dataclass(frozen=True)
class Line:
    text: str
    is_ending: bool


def sentence(beat: Beat, names: Sequence[str]) -> str:
    wording = TIE if beat.what == "ended" and beat.seat == NOBODY else SENTENCES[beat.what]
    in_word = beat.what != "picked"
    return wording.format(
        who=names[beat.seat],
        victim=names[beat.victim],
        star=star_name(beat.star),
        rune="" if beat.rune is None else face(beat.rune, in_word=in_word),
        score=" to ".join(map(str, sorted(beat.totals, reverse=True)[:2])),
    )


def chronicle(history: Sequence[Beat], names: Sequence[str]) -> list[Line]:
    """Newest first."""
    return [Line(sentence(beat, names), beat.what == "ended") for beat in reversed(history)]
