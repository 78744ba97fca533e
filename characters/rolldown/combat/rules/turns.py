"""The order of a round, and what one turn holds."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.core.refusal import Refused
from characters.rolldown.sheet.rules import Kind, Source

INITIATIVE_TARGET = 7
METRES_PER_SIDE = 5

Rank = list[int]  # The lowest goes first.


def rank(groups: int, total: int, *, is_character: bool, arrival: int) -> Rank:
    """CBT-1, R14: most groups, then characters, then the higher total, then who joined first."""
    return [-groups, int(not is_character), -total, arrival]


def just_after(leader: Rank, arrival: int) -> Rank:
    """CBT-2: ahead of everyone whom the leader is ahead of, in this round and the later ones."""
    return [*leader, arrival]


@dataclass(frozen=True)
class Actions:
    """CBT-3: what is left of a turn."""

    major: int = 1
    minor: int = 1

    def less_major(self, name: str) -> "Actions":
        if not self.major:
            raise Refused(f"{name} has no major action left this round.")
        return Actions(self.major - 1, self.minor)

    def less_minor(self, name: str) -> "Actions":
        """A major action can be traded for two minor ones."""
        if self.minor:
            return Actions(self.major, self.minor - 1)
        if self.major:
            return Actions(self.major - 1, 1)
        raise Refused(f"{name} has no action left this round.")


def movement(sources: Iterable[Source]) -> int:
    """CBT-4, R15: the metres in one move. It is 0 for whatever has no Finesse to go by."""
    finesse = (each for each in sources if each.kind == Kind.STAT and each.name == "Finesse")
    return next((METRES_PER_SIDE * max(each.size, 1) for each in finesse), 0)
