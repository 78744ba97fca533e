from enum import StrEnum


class Stance(StrEnum):
    """How a relationship stands. Its dice are leverage, whichever it is (FAC-11)."""

    ALLIED = "allied"
    FRIENDLY = "friendly"
    TENSE = "tense"
    WAR = "war"

    @property
    def label(self) -> str:
        return "At war" if self == Stance.WAR else self.title()
