"""Rolldown's grouping (DICE-3): the most groups that each total at least the target.

This is bin covering, for which no greedy rule is exact, so it is a search:

1. Bank the dice that reach the target alone, and the pairs that hit it exactly. Some best
   grouping holds them all, since any others that they might have joined can join each other.
2. Ask whether the rest make `n` groups, counting down from an upper bound until they do.
3. To answer, open a group with the largest die, which can stand in for any other, and try each
   way of completing it. The *slack* is what the dice total beyond `n` targets. A group's excess
   comes out of the slack, so a tight question has few ways to try, and a loose one many answers.
4. Give up on dice that have failed before, or that `_ceiling` shows to be too few.

`_completions` knows only a shortfall and a slack, so it serves targets of any size.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

MAX_DICE = 60

Faces = tuple[int, ...]  # Always largest first.


@dataclass(frozen=True)
class Grouping:
    """Groups and unused dice, all largest first. No group holds a die that it does not need."""

    groups: tuple[tuple[int, ...], ...]
    spare: tuple[int, ...]


def best_grouping(faces: Iterable[int], target: int) -> Grouping:
    """Make as many groups as the faces allow. Raises ValueError for bad or too many dice."""
    rolled = tuple(faces)
    if len(rolled) > MAX_DICE:
        raise ValueError(f"Up to {MAX_DICE} dice can be grouped, not {len(rolled)}.")
    if not all(type(number) is int and number >= 1 for number in (target, *rolled)):
        raise ValueError("The target and every face must be whole numbers of 1 or more.")
    dice = tuple(sorted(rolled, reverse=True))
    groups, rest = _bank(dice, target)
    found = _Search(target).most_groups(rest)
    spare = _without(rest, (face for group in found for face in group))
    return Grouping(tuple(sorted(groups + found, reverse=True)), spare)


def _bank(dice: Faces, target: int) -> tuple[list[Faces], Faces]:
    """Split off lone dice and exact pairs, returning those groups and the dice left."""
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


class _Search:
    """Groups dice that are all below one target, remembering its dead ends."""

    def __init__(self, target: int) -> None:
        self.target = target
        self.dead_ends: set[tuple[Faces, int]] = set()

    def most_groups(self, dice: Faces) -> list[Faces]:
        wanted = min(sum(dice) // self.target, len(dice) // 2)
        while (groups := self.fill(dice, wanted)) is None:
            wanted -= 1
        return groups

    def fill(self, dice: Faces, wanted: int) -> list[Faces] | None:
        """Make exactly `wanted` groups, or return None if that is impossible."""
        if not wanted:
            return []
        if (dice, wanted) in self.dead_ends or 2 * wanted > len(dice):
            return None
        if self.dead_ends and _ceiling(dice, self.target, wanted):
            return None
        first, others = dice[0], dice[1:]
        slack = sum(dice) - wanted * self.target
        for completion in _completions(others, self.target - first, slack):
            groups = self.fill(_without(others, completion), wanted - 1)
            if groups is not None:
                return [(first, *completion), *groups]
        self.dead_ends.add((dice, wanted))
        return None


def _completions(dice: Faces, shortfall: int, slack: int) -> Iterator[Faces]:
    small = sum(face >= shortfall for face in dice)
    if small and (excess := dice[small - 1] - shortfall) <= slack:
        yield (dice[small - 1],)
        slack = excess - 1
    if slack < 0:
        return
    for i in range(small, len(dice)):
        if i == small or dice[i] != dice[i - 1]:
            if sum(dice[i:]) < shortfall:
                return
            for tail in _completions(dice[i + 1 :], shortfall - dice[i], slack):
                yield (dice[i], *tail)


def _ceiling(dice: Faces, target: int, wanted: int) -> bool:
    return any(
        sum(-(-face * q // (target - 1)) for face in dice) < wanted * (q + 1)
        for q in range(1, min(target - 1, 20))
    )


def _without(dice: Faces, taken: Iterable[int]) -> Faces:
    rest = list(dice)
    for face in taken:
        rest.remove(face)
    return tuple(rest)
