"""Rolldown's grouping (DICE-3): the most groups that each total at least the target.

This is bin covering, for which no greedy rule is exact, so it is a search:

1. Bank the dice that reach the target alone, and the pairs that hit it exactly. Some best
   grouping holds them all, since any others that they might have joined can join each other.
2. Ask whether the rest make `n` groups, counting down from an upper bound until they do.
3. To answer, open a group with the largest die, which can stand in for any other, and try each
   way of completing it. The *slack* is what the dice total beyond `n` targets. A group's excess
   comes out of the slack, so a tight question has few ways to try, and a loose one many answers.
4. Give up on dice that have failed before, or that `_too_coarse` rules out.

`_completions` knows only a shortfall and a slack, so it serves targets of any size.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

MAX_DICE = 60
_FINEST_CUT = 20  # More parts than a d20 has faces cost time and prove little.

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
        # Most rolls never backtrack, so the costly bound waits for the first dead end.
        if self.dead_ends and _too_coarse(dice, self.target, wanted):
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
    """Yield the sets of dice worth trying that meet `shortfall` with at most `slack` over.

    Dice join in falling order and stop once they are enough, so none of them is needless.
    """
    big = sum(face >= shortfall for face in dice)
    if big and (excess := dice[big - 1] - shortfall) <= slack:
        yield (dice[big - 1],)
        # Any set totalling as much as that one die could swap places with it, so gains nothing.
        slack = excess - 1
    for i in range(big, len(dice)):
        if slack < 0 or sum(dice[i:]) < shortfall:
            return
        if i == big or dice[i] != dice[i - 1]:
            for tail in _completions(dice[i + 1 :], shortfall - dice[i], slack):
                yield (dice[i], *tail)


def _too_coarse(dice: Faces, target: int, wanted: int) -> bool:
    """Try to prove that the dice cannot make `wanted` groups, although they total enough.

    Cut `target - 1` into equal parts, and measure each die in parts, rounding up. Every group
    measures more than `target - 1` does, so the dice must hold that much for each group wanted.
    This notices, for one, that even faces waste a point on every group with an odd target.
    """
    tally = Counter(dice).items()
    return any(
        sum(count * -(-face * parts // (target - 1)) for face, count in tally)
        < wanted * (parts + 1)
        for parts in range(1, min(target - 1, _FINEST_CUT))
    )


def _without(dice: Faces, taken: Iterable[int]) -> Faces:
    rest = list(dice)
    for face in taken:
        rest.remove(face)
    return tuple(rest)
