"""The one search behind Rolldown's groups, covers and odds: can these dice meet these needs?

A *need* is a total that some dice must reach, each die serving once: a group's target, a debuff or
a contested die. This is bin covering, for which no greedy rule is exact, so it is a search:

1. Place the largest die. It can stand in for any other, so some answer uses it, if there is one.
   Try it on each need that it falls short of, and on the largest one that it meets alone.
2. Try each way of completing that need. The *slack* is what the dice total beyond all the needs.
   Any excess comes out of it, so a tight question has few ways to try, a loose one many answers.
3. Remember every answer, and give up on dice that `dice.bounds` proves too few.

Steps are counted. When they run out the search stops going back on its choices, so it soon ends.
What it finds is still legal, but it may have missed something, and `exact` turns False.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from operator import neg

from dice.bounds import too_coarse

MAX_DICE = 60

Faces = tuple[int, ...]  # Always largest first, as needs are.
Filled = tuple[tuple[int, Faces], ...]  # Each need, with the dice that meet it.


class Search:
    """Answers questions about one target, in about `limit` steps altogether."""

    def __init__(self, target: int, limit: int) -> None:
        self.target = target
        self.limit = limit
        self.steps = 0
        self.exact = True
        self._stop = 0
        self._stuck = False
        self._known: dict[tuple[Faces, Faces], Filled | None] = {}

    def fill(self, dice: Faces, needs: Faces) -> Filled | None:
        """Meet every need, or return None."""
        self._stop = (self.steps + self.limit) // 2  # Leave half for later questions.
        return self._fill(dice, needs)

    def most_groups(self, dice: Faces) -> Filled:
        """Group dice that are all below the target, counting down from an upper bound."""
        needs = (self.target,) * min(sum(dice) // self.target, len(dice) // 2)
        while (groups := self.fill(dice, needs)) is None:
            needs = needs[1:]
        return groups

    def _fill(self, dice: Faces, needs: Faces) -> Filled | None:
        if not needs:
            return ()
        if (question := (dice, needs)) not in self._known:
            self._known[question] = self._place_largest(dice, needs)
        return self._known[question]

    def _place_largest(self, dice: Faces, needs: Faces) -> Filled | None:
        self.steps += 1
        slack = sum(dice) - sum(needs)
        if slack < 0 or len(dice) < len(needs):
            return None
        # Most rolls never backtrack, so the bound waits for the first dead end.
        if self._stuck and too_coarse(dice, needs, self.target):
            return None
        first, others = dice[0], dice[1:]
        for i, need in enumerate(needs):
            if i and need == needs[i - 1]:
                continue
            later = needs[:i] + needs[i + 1 :]
            for completion in self._completions(others, need - first, slack):
                filled = self._fill(without(others, completion), later)
                if filled is not None:
                    return ((need, (first, *completion)), *filled)
                if self._spent():
                    return None
            if need <= first:
                break
        self._stuck = True
        return None

    def _completions(self, dice: Faces, shortfall: int, slack: int) -> Iterator[Faces]:
        """Yield the sets of dice worth trying that meet `shortfall` with at most `slack` over.

        Dice join in falling order and stop once they are enough, so none of them is needless.
        """
        self.steps += 1
        if shortfall <= 0:
            if -shortfall <= slack:
                yield ()
            return
        big = bisect_right(dice, -shortfall, key=neg)
        if big and (excess := dice[big - 1] - shortfall) <= slack:
            yield (dice[big - 1],)
            # Any set totalling as much as that one die could swap places with it, so gains nothing.
            slack = excess - 1
        while slack >= 0 and sum(dice[big:]) >= shortfall:
            face = dice[big]
            for tail in self._completions(dice[big + 1 :], shortfall - face, slack):
                yield (face, *tail)
            if self._spent():
                return
            big += dice.count(face)

    def _spent(self) -> bool:
        if self.steps <= self._stop:
            return False
        self.exact = False
        return True


def descending(numbers: Iterable[int]) -> Faces:
    return tuple(sorted(numbers, reverse=True))


def without(dice: Faces, taken: Iterable[int]) -> Faces:
    rest = list(dice)
    for face in taken:
        rest.remove(face)
    return tuple(rest)


def check_roll(target: int, *handfuls: Faces) -> None:
    """Raise ValueError unless the search can take this target and these faces or needs."""
    for numbers in ((target,), *handfuls):
        if len(numbers) > MAX_DICE:
            raise ValueError(f"Up to {MAX_DICE} dice can be grouped, not {len(numbers)}.")
        for number in numbers:
            if type(number) is not int or number < 1:
                raise ValueError("The target and every face must be whole numbers of 1 or more.")
