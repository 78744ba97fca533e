"""Social conflict: what a roll does to an argument, how evidence cancels, and who is winning."""

from collections.abc import Iterable
from enum import StrEnum

from campaigns.core.refusal import Refused
from characters.rolldown.checks.rules import Throw
from characters.rolldown.sheet.rules import MENTAL, Kind, Source
from dice import steps

Dice = tuple[int, int]  # A count and a size.


class Move(StrEnum):
    ARGUE = "argue"
    BOLSTER = "bolster"
    WEAKEN = "weaken"


def suits(source: Source) -> bool:
    """SOC-3: a mental stat, and evidence in place of gear."""
    return source.name in MENTAL if source.kind == Kind.STAT else source.kind != Kind.ITEM


def require_social(pool: Iterable[Source]) -> None:
    for source in pool:
        if not suits(source):
            raise Refused(
                f"{source.name} wins no arguments. Use Intellect, Wits or Presence, "
                "and bring things in as evidence."
            )


def exhibit(name: str, dice: Dice, *, helps: bool) -> Throw:
    """SOC-4, R21: evidence is a buff or a debuff that never depletes."""
    count, size = dice
    kind = Kind.BUFF if helps else Kind.DEBUFF
    return Throw(Source("", name, kind, count, size, size, lasting=True))


def strength_after(move: Move, strength: int, force: int | None) -> int | None:
    """SOC-5, SOC-6, R20. None is a failed roll's `force`, and an argument that is off the board."""
    if force is None:
        return None if move == Move.ARGUE else strength
    if move == Move.WEAKEN:
        return strength - force if strength > force else None
    return strength + force


def unrefuted(groups: int, minimum: int) -> int | None:
    """SOC-7: the groups that a defence fell short by, or None if it held."""
    return max(0, max(1, minimum) - groups) or None


def cancelled(a: Dice, b: Dice) -> tuple[Dice | None, Dice | None]:
    """SOC-8, R21: unequal sizes step down together, and equal sizes lose dice together."""
    (a_count, a_size), (b_count, b_size) = a, b
    if a_size == b_size:
        lost = min(a_count, b_count)
        left = [(a_count - lost, a_size), (b_count - lost, b_size)]
    else:
        lost = steps.steps_between(steps.EXHAUSTED, min(a_size, b_size))
        left = [(count, steps.step(size, -lost)) for count, size in (a, b)]
    first, second = (dice if all(dice) else None for dice in left)
    return first, second


def standing(disposition: int, supporting: int, opposing: int, reach: int) -> int:
    """SOC-9, R22: the place on a track that runs from -`reach` to `reach`."""
    return max(-reach, min(reach, disposition + supporting - opposing))
