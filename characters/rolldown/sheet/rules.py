"""A source of dice: what it is, and how people write it."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from campaigns.core.refusal import Refused
from campaigns.core.words import listed
from dice import steps

STATS = ("Might", "Finesse", "Grit", "Intellect", "Wits", "Presence")
MENTAL = STATS[3:]
MOST_DICE = 12
WORST = 12  # TRV-3: the size that a growing debuff stops at.
# STAT-3: the contested dice for none, one, two and three exhausted stats.
HINDRANCE = ((), (4,), (6, 6), (8, 8, 8))


class Kind(StrEnum):
    STAT = "stat"
    SKILL = "skill"
    ITEM = "item"
    RELATIONSHIP = "relationship"
    BUFF = "buff"
    DEBUFF = "debuff"
    RESOURCE = "resource"


@dataclass(frozen=True)
class Source:
    key: str
    name: str
    kind: Kind
    count: int
    size: int
    maximum: int
    consumable: bool = False
    rechargeable: bool = False
    momentum: bool = False
    present: bool = False  # A relationship with someone who travels with the party.
    lasting: bool = False  # Its 1s cost nothing, as with evidence (R21).
    growing: bool = False  # R44: a debuff whose need is unmet, so that a top face makes it worse.
    knocks_out: bool = False  # R44: at its worst, this debuff leaves its bearer unconscious.

    @property
    def exhausted(self) -> bool:
        return self.size == steps.EXHAUSTED

    @property
    def steps_down(self) -> int:
        return steps.steps_between(self.size, self.maximum)

    @property
    def dice(self) -> str:
        return written(self.count, self.size)

    @property
    def spent(self) -> bool:
        """GEAR-2, R9: exhausted, and not the kind of thing that comes back."""
        fleeting = self.kind in (Kind.BUFF, Kind.DEBUFF) and not self.rechargeable
        return self.exhausted and (self.consumable or fleeting)

    @property
    def best(self) -> str:
        return written(self.count, self.maximum)

    def stepped(self, by: int) -> "Source":
        return replace(self, size=steps.step(self.size, by, self.maximum))


@dataclass(frozen=True)
class Change:
    """What happened to one source, as the log tells it."""

    name: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.name} {self.before} → {self.after}"


def changes(before: Iterable[Source], after: Iterable[Source]) -> list[Change]:
    was = {source.key: source.dice for source in before}
    return [Change(now.name, was[now.key], now.dice) for now in after if now.dice != was[now.key]]


def told(changed: Iterable[Change]) -> str:
    return listed(map(str, changed))


def _exhausted_stats(sources: Iterable[Source]) -> int:
    return sum(source.kind == Kind.STAT and source.exhausted for source in sources)


def hindrance(stats: Iterable[Source]) -> tuple[int, ...]:
    """STAT-3, R11: the sizes of the contested dice in every roll. Only stats are counted."""
    return HINDRANCE[min(_exhausted_stats(stats), len(HINDRANCE) - 1)]


def unconscious(sources: Collection[Source]) -> bool:
    """STAT-3, R11: four stats or more are exhausted. TRV-10: or there is no air left."""
    stifled = any(source.knocks_out and source.size >= WORST for source in sources)
    return stifled or _exhausted_stats(sources) >= len(HINDRANCE)


def condition(stats: Sequence[Source]) -> str:
    """STAT-3 in a word or three. Empty for someone who is hale."""
    if unconscious(stats):
        return "unconscious"
    dice = hindrance(stats)
    return f"hindered by {written(len(dice), dice[0])}" if dice else ""


def relationship_limit(sources: Iterable[Source]) -> int:
    """XP-7, R35: as many as the sides of the best mental stat's die, when it is rested."""
    mental = (each for each in sources if each.kind == Kind.STAT and each.name in MENTAL)
    return max((stat.maximum for stat in mental), default=0)


def require_room_for_relationship(sources: Sequence[Source]) -> None:
    limit = relationship_limit(sources)
    if sum(source.kind == Kind.RELATIONSHIP for source in sources) >= limit:
        raise Refused(
            f"A d{limit} in Intellect, Wits or Presence keeps up {limit} relationships at most. "
            "Raise one of them, or let a relationship go."
        )


def written(count: int, size: int) -> str:
    return f"{count}d{size}" if size else "exhausted"


def read_dice(text: str) -> tuple[int, int]:
    """The count and size in `2d6`, `D8` or `3 d 10`."""
    match = re.fullmatch(r"(\d{0,4})d(\d{1,4})", "".join(text.lower().split()))
    if match is None:
        raise Refused("Write dice as a count and a size, like 2d6.")
    count, size = int(match[1] or 1), int(match[2])
    if size == steps.EXHAUSTED or size not in steps.LADDER:
        raise Refused(f"There is no d{size} here. Use d4, d6, d8, d10, d12 or d20.")
    if not 1 <= count <= MOST_DICE:
        raise Refused(f"One source holds 1 to {MOST_DICE} dice.")
    return count, size
