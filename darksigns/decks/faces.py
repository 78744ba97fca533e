"""What is printed on each rune. The wording is ours."""

from dataclasses import dataclass

from darksigns.engine import runes

# Name, the short name that fits a card on a phone, and text.
PRINTED = {
    runes.OFFERING: (
        "Offering", "Offering", "Whoever plays most Offerings chooses the next star."
    ),
    runes.AWAKENING: (
        "Awakening", "Awaken", "The nightmare ends now, with the words as they stand."
    ),
    runes.RESTLESS: (
        "Restless", "Restless", "Every word loses its strongest rune, yours too."
    ),
    runes.TOUCH: (
        "Touch From The Void", "Touch", "Trade it for a rune in the Void, and play that one."
    ),
    runes.FINAL_WORD: (
        "Final Word", "Final", "Worth 2 for each rune you played before it. Then you retreat."
    ),
    runes.HAUNTING: (
        "Haunting Loss", "Haunting", "Until the nightmare ends, all runes but the Mxtress count 1."
    ),
    runes.RAGE: (
        "Jealous Rage", "Rage", "Trade it for a rune in a rival’s word."
    ),
    runes.OMEN: (
        "Omen", "Omen", "Worth 1 now. It comes back once, as a 5, to begin the next word."
    ),
    runes.QUEEN: (
        "Many-Eyed Queen", "Queen", "Hide a pile of runes on a star. Its chooser must play them."
    ),
    runes.MXTRESS: (
        "Sign of the Mxtress", "Mxtress", "Always 13. Nothing changes her, or trades for her."
    ),
}  # fmt: skip
PLAIN_GLYPHS = 8


@dataclass(frozen=True)
class Face:
    name: str
    short: str
    text: str
    glyph: str
    power: str
    altered: bool  # Its power is not the printed one.

    def __str__(self) -> str:
        return f"{self.name} ({self.power})" if self.short else self.name

    @property
    def says(self) -> str:
        return f"{self}. {self.text}".strip()


def face(card: runes.Rune, *, in_word: bool = False, haunted: bool = False) -> Face:
    sign, printed = runes.sign_of(card), runes.power_of(runes.printed(card))
    power = runes.power_of(card, haunted)
    if sign == runes.PLAIN:
        glyph = f"plain-{(printed - 1) % PLAIN_GLYPHS + 1}"
        return Face(f"Rune {printed}", "", "", glyph, str(power), power != printed)
    shown = "2×" if sign == runes.FINAL_WORD and not (in_word or haunted) else str(power)
    return Face(*PRINTED[sign], runes.SIGNS[sign], shown, power != printed)
