"""The one search behind Rolldown's groups, covers and odds: can these dice meet these needs?

A *need* is a total that some dice must reach, each die serving once: a group's target, a debuff or
a contested die. This is bin covering, for which no greedy rule is exact, so it is a search:

1. Make any move that cannot be wrong, such as spending a die on a need that it equals.
2. Otherwise place the largest die. It can stand in for any other, so if there is an answer, one
   uses it. Try it on each need that it falls short of, and on the largest that it meets alone.
3. Try each way of completing that need. The *slack* is what the dice total beyond all the needs.
   Any excess comes out of it, so a tight question has few ways to try, a loose one many answers.
4. Remember every answer, and give up on dice that `dice.bounds` proves too light.

Steps are counted. When they run out the search stops going back on its choices, so it soon ends.
What it finds is still legal, but it may have missed something, and `exact` turns False.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate
from operator import neg

from dice.bounds import LARGEST_FACE, Scales

MAX_DICE = 60
_FEW_DICE = 12  # Searching this many is quicker than building scales for them.

Faces = tuple[int, ...]  # Always largest first, as needs are.
Met = tuple[int, Faces]  # A need, and the dice that meet it.


class Search:
    """Answers questions about one target, and dice that show only the given faces."""

    def __init__(self, faces: Faces, target: int, steps: int) -> None:
        self.faces = faces
        self.target = target
        self.steps = 0
        self.exact = True
        self._limit = steps
        self._known: dict[tuple[Faces, Faces], tuple[Met, ...] | None] = {}

    def allow(self, steps: int) -> None:
        """Start a new allowance, in place of whatever was left."""
        self._limit = self.steps + steps

    def most_groups(self, dice: Faces) -> tuple[Met, ...]:
        """Group dice that are all below the target, counting down from an upper bound."""
        needs = (self.target,) * min(sum(dice) // self.target, len(dice) // 2)
        while (groups := self._ask(dice, needs)) is None:
            needs = needs[1:]
        return groups

    def meet(self, dice: Faces, needs: Faces) -> tuple[Met, ...] | None:
        """Meet every need, or return None if that is impossible."""
        self.steps += 1 + (len(dice) + len(needs)) // 10  # Roughly what the matching costs.
        matched, unmatched, rest = [], [], list(dice)
        for need in needs:
            if need in rest:
                rest.remove(need)
                matched.append((need, (need,)))
            else:
                unmatched.append(need)
        met = self._ask(tuple(rest), tuple(unmatched))
        return None if met is None else (*matched, *met)

    def _ask(self, dice: Faces, needs: Faces) -> tuple[Met, ...] | None:
        slack = sum(dice) - sum(needs)
        if slack < 0:
            return None
        if len(dice) <= _FEW_DICE or not needs or self.faces[0] > LARGEST_FACE:
            return self._solve(dice, needs, slack, None)
        surplus = self._scales.surplus(dice, needs)
        return None if surplus is None else self._solve(dice, needs, slack, surplus)

    @cached_property
    def _scales(self) -> Scales:
        return Scales(self.faces, self.target)

    def _solve(
        self, dice: Faces, needs: Faces, slack: int, surplus: int | None
    ) -> tuple[Met, ...] | None:
        """`surplus` is the slack on every scale, or None if this question does without them."""
        if not needs:
            return ()
        if slack < 0 or len(dice) < len(needs):
            return None
        if len(needs) == 1:  # The slack shows that the dice are enough, so take them in order.
            enough = bisect_left(list(accumulate(dice)), needs[0]) + 1
            return ((needs[0], dice[:enough]),)
        if (question := (dice, needs)) in self._known:
            return self._known[question]
        self.steps += 1
        met = left = None
        for need, used in self._moves(dice, needs, slack):
            if surplus and not (left := self._scales.spend(surplus, need, used)):
                continue
            i = needs.index(need)
            later = needs[:i] + needs[i + 1 :]
            rest = self._solve(without(dice, used), later, slack + need - sum(used), left)
            if rest is not None:
                met = ((need, used), *rest)
                break
            if self._out_of_steps():
                break
        self._known[question] = met
        return met

    def _moves(self, dice: Faces, needs: Faces, slack: int) -> Iterator[Met]:
        """Yield ways to meet one need. If there is any answer, one of them leads to an answer."""
        if dice[-1] >= needs[-1]:  # Nothing could meet the smallest need more cheaply.
            yield needs[-1], dice[-1:]
            return
        if needs[0] != needs[-1] and needs.count(self.target) == len(needs) - 1:
            # An exact pair is as safe as in `bank` while only one need is not a group.
            for i, face in enumerate(dice):
                if self.target - face in dice[i + 1 :]:
                    yield self.target, (face, self.target - face)
                    return
        first, others = dice[0], dice[1:]
        for need in dict.fromkeys(needs):
            if need <= first:
                yield need, (first,)
                return
            for completion in self._completions(others, need - first, slack):
                yield need, (first, *completion)

    def _completions(self, dice: Faces, shortfall: int, slack: int) -> Iterator[Faces]:
        """Yield the sets of dice worth trying that meet `shortfall` with at most `slack` over.

        Dice join in falling order and stop once they are enough, so none of them is needless.
        """
        self.steps += 1
        big = bisect_right(dice, -shortfall, key=neg)
        if big and (excess := dice[big - 1] - shortfall) <= slack:
            yield (dice[big - 1],)
            # Any set totalling as much as that one die could swap places with it, so gains nothing.
            slack = excess - 1
        while slack >= 0 and sum(dice[big:]) >= shortfall:
            face = dice[big]
            for tail in self._completions(dice[big + 1 :], shortfall - face, slack):
                yield (face, *tail)
            if self._out_of_steps():
                return
            big += dice.count(face)

    def _out_of_steps(self) -> bool:
        if self.steps <= self._limit:
            return False
        self.exact = False
        return True


def bank(dice: Faces, target: int) -> tuple[list[Faces], Faces]:
    """Split off lone dice and exact pairs, returning those groups and the dice left.

    With no covers to pay for, some best grouping holds them all, since any dice that they might
    have joined can join each other instead.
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
