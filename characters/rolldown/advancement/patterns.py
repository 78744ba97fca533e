"""Five shapes of story to begin an arc from."""

from typing import NamedTuple


class Pattern(NamedTuple):
    opening: str
    middle: str
    climax: str
    resolution: str


PATTERNS = {
    "Revenge": Pattern(
        "Put a name to the one who wronged me",
        "Run them to ground",
        "Accuse them where everyone can hear",
        "See them beaten or disgraced",
    ),
    "Redemption": Pattern(
        "Own up to someone I hurt",
        "Repay what can be repaid",
        "Stand and take what is coming to me",
        "Be let back in",
    ),
    "Mastery": Pattern(
        "Seek out a master, or the book they left",
        "Earn my place as a pupil",
        "Get through the hardest lesson",
        "Use it when everything depends on it",
    ),
    "Mystery": Pattern(
        "Notice what does not add up",
        "Get hold of one solid lead",
        "Learn what really happened",
        "Live with knowing",
    ),
    "Leadership": Pattern(
        "End up in charge",
        "Bring my people through a crisis",
        "Face down a rival for command",
        "Win their trust for good",
    ),
}
