"""Rolldown's grouping (DICE-3): the most groups that each total at least the target."""

from collections.abc import Iterable
from dataclasses import dataclass

from dice.search import Faces, Search, check_roll, descending, without

_STEPS = 100_000


@dataclass(frozen=True)
class Grouping:
    """Groups and unused dice, all largest first. No group holds a die that it does not need."""

    groups: tuple[tuple[int, ...], ...]
    spare: tuple[int, ...]
    exact: bool = True  # False if the work limit was reached, so that a group may be missing.


def best_grouping(faces: Iterable[int], target: int) -> Grouping:
    """Make as many groups as the faces allow. Raises ValueError for bad or too many dice."""
    rolled = tuple(faces)
    check_roll(target, rolled)
    groups, rest = bank(descending(rolled), target)
    search = Search(target, _STEPS)
    for _, group in search.most_groups(rest):
        groups.append(group)
        rest = without(rest, group)
    return Grouping(tuple(sorted(groups, reverse=True)), rest, search.exact)


def bank(dice: Faces, target: int) -> tuple[list[Faces], Faces]:
    """Split off lone dice and exact pairs, returning those groups and the dice left.

    Some best grouping holds them all, since any dice that they might have joined can join each
    other instead. That is so only while every need is the same: not when there are covers.
    """
    groups: list[Faces] = []
    rest: list[int] = []
    for face in dice:
        if face >= target:
            groups.append((face,))
        elif (partner := target - face) in rest:
            rest.remove(partner)
            groups.append((partner, face))
        else:
            rest.append(face)
    return groups, tuple(rest)
