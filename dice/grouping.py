"""Rolldown's grouping (DICE-3): the most groups that each total at least the target."""

from collections.abc import Iterable
from dataclasses import dataclass

from dice.search import Search, bank, check_roll, descending, without

_STEPS = 40_000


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
    search = Search(rest, target, _STEPS)
    for _, group in search.most_groups(rest):
        groups.append(group)
        rest = without(rest, group)
    return Grouping(tuple(sorted(groups, reverse=True)), rest, search.exact)
