"""What growing costs, and what an arc pays. Factions use the same arcs and the same ledger."""

from dataclasses import dataclass, replace
from enum import StrEnum

from campaigns.core.refusal import Refused
from characters.rolldown.sheet.rules import Kind, Source
from dice import steps

NEW_SKILL = 3
FIRST_MILESTONE = 20
TOP_LEVEL = 6


class Advance(StrEnum):
    DIE = "die"
    SIZE = "size"


@dataclass(frozen=True)
class Track:
    """How one kind of source grows: the price of each advance, and where they end."""

    die: int
    size: int
    most_dice: int
    largest: int
    capstone: int  # Reaching this many of the two limits takes an arc (R34).

    def price(self, advance: Advance) -> int:
        return self.die if advance == Advance.DIE else self.size

    def limits_reached(self, source: Source) -> int:
        return (source.count >= self.most_dice) + (source.maximum >= self.largest)

    def worth(self, dice: tuple[int, int], start: tuple[int, int] = (1, 4)) -> int:
        """The XP that it takes to get from one set of dice to another."""
        return (dice[0] - start[0]) * self.die + steps.steps_between(start[1], dice[1]) * self.size


# XP-5, XP-6, XP-7
TRACKS = {
    Kind.STAT: Track(die=6, size=6, most_dice=4, largest=12, capstone=1),
    Kind.SKILL: Track(die=3, size=4, most_dice=3, largest=12, capstone=1),
    Kind.RELATIONSHIP: Track(die=2, size=3, most_dice=4, largest=10, capstone=2),
}


@dataclass(frozen=True)
class Offer:
    """One advance of one source, as the shop shows it."""

    advance: Advance
    after: Source
    price: int
    capstone: bool
    limit: str  # Why the source cannot grow this way, if it cannot.

    @property
    def key(self) -> str:
        return f"{self.after.key}-{self.advance}"


def offer(source: Source, advance: Advance, uses: int = 0, track: Track | None = None) -> Offer:
    track, limit = track or TRACKS[source.kind], ""
    if advance == Advance.DIE:
        after = replace(source, count=source.count + 1)
        if after.count > track.most_dice:
            limit = f"A {source.kind} has {track.most_dice} dice at most."
    else:
        # R34: the die in play grows with its maximum, unless it is exhausted.
        size = source.size and steps.step(source.size, 1)
        after = replace(source, size=size, maximum=steps.step(source.maximum, 1))
        if after.maximum > track.largest:
            limit = f"A {source.kind}'s dice are d{track.largest} at most."
    capstone = track.limits_reached(source) < track.capstone <= track.limits_reached(after)
    price = 0 if earned_by_use(source, uses) else track.price(advance)
    return Offer(advance, after, price, capstone, limit)


def milestone(source: Source) -> int | None:
    """XP-10, R36: the lifetime uses at which a skill next advances for nothing."""
    level = source.count - 1 + steps.steps_between(4, source.maximum)
    if source.kind != Kind.SKILL or not 0 < level < TOP_LEVEL:
        return None
    return int(FIRST_MILESTONE * 3 ** (level - 1))


def earned_by_use(source: Source, uses: int) -> bool:
    needed = milestone(source)
    return needed is not None and uses >= needed


def require_xp(balance: int, price: int) -> None:
    """R33: a balance never goes below nothing."""
    if price > balance:
        raise Refused(f"That costs {price} XP, and there is {balance} XP to spend.")


def require_window(kind: Kind, *, in_session: bool, resting: bool, training: bool) -> None:
    """XP-12."""
    if in_session and not resting:
        raise Refused("XP is spent between game nights, or during a long rest.")
    if in_session and kind == Kind.SKILL and not training:
        raise Refused("During a long rest, skills grow only by choosing Train as the quiet moment.")


class Stage(StrEnum):
    OPENING = "opening"
    MIDDLE = "middle"
    CLIMAX = "climax"
    RESOLUTION = "resolution"


# XP-2, R33. Beginning an arc pays for its opening and its climax.
ARC_PRICE = 2
STEP_REWARD = 2
STEP_PRICES = {Stage.MIDDLE: 1, Stage.CLIMAX: 0, Stage.RESOLUTION: 1}
VERDICT_REWARDS = {True: 4, False: 2}
FOLLOWS = {
    Stage.OPENING: (Stage.MIDDLE, Stage.CLIMAX),
    Stage.MIDDLE: (Stage.MIDDLE, Stage.CLIMAX),
    Stage.CLIMAX: (Stage.RESOLUTION,),
    Stage.RESOLUTION: (),
}
