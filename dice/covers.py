"""Ways to spend a Rolldown roll on debuffs, contested dice and groups (DICE-9, DICE-11, DICE-12).

Every plan is a list of priorities. Each in turn is raised as far as `dice.search` can still meet
all the needs, and then held there. Covering `n` contested dice means covering the `n` smallest,
and an excess of `x` is one group whose need is the target plus `x`.
"""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Literal, NamedTuple

from dice.search import Faces, Met, Search, bank, check_roll, descending, without
from dice.steps import MOMENTUM, momentum_die

_STEPS = 12_000
_MANY_DICE = 30  # Hardly any table rolls more, and those that do would rather not wait.
_STEPS_FOR_MANY = 2_500


@dataclass(frozen=True)
class Plan:
    """Where each die goes. Covers parallel the debuffs and contested dice; `()` covers nothing."""

    groups: tuple[tuple[int, ...], ...]
    debuff_covers: tuple[tuple[int, ...], ...]
    contested_covers: tuple[tuple[int, ...], ...]
    spare: tuple[int, ...]
    debuffs_met: bool  # R9: if not, there are no groups.
    exact: bool  # False if the work limit was reached, so that a better plan may exist.

    @property
    def uncovered(self) -> int:
        return self.contested_covers.count(())


def safest(
    faces: Iterable[int], target: int, debuffs: Iterable[int] = (), contested: Iterable[int] = ()
) -> Plan:
    """R2: meet the debuffs, cover the most, make the most groups, and then the largest excess."""
    return _Planner(faces, target, debuffs, contested).safest()


def score(faces: Faces, target: int, debuffs: Faces = (), contested: Faces = ()) -> tuple[int, int]:
    """The groups and uncovered dice of `safest`, far sooner. The caller checks the numbers."""
    dice = descending(faces)
    if not (debuffs or contested):
        banked, rest = bank(dice, target)
        return len(banked) + _groups_among(rest, target), 0
    search = Search(dice, target, _STEPS)
    scoring = search.meet(dice, descending(debuffs)) is not None if debuffs else True
    owed, covered = debuffs if scoring else (), descending(contested)
    # The best case usually holds, so counting down from it beats bisection.
    while True:
        slack = sum(dice) - sum(owed) - sum(covered)
        most = min(slack // target, len(dice) - len(owed) - len(covered))
        for groups in range(most if scoring else min(most, 0), -1, -1):
            if search.meet(dice, descending(owed + covered + (target,) * groups)) is not None:
                return groups, len(contested) - len(covered)
        if not covered:
            return 0, len(contested)
        covered = covered[1:]


@lru_cache(maxsize=2**15)  # Once lone dice and pairs are banked, few handfuls are left.
def _groups_among(dice: Faces, target: int) -> int:
    return len(Search(dice, target, _STEPS).most_groups(dice))


def most_groups(
    faces: Iterable[int], target: int, debuffs: Iterable[int] = (), contested: Iterable[int] = ()
) -> Plan:
    """Like `safest`, but cover only the contested dice that cost no group."""
    return _Planner(faces, target, debuffs, contested).most_groups()


def best_momentum(
    faces: Iterable[int],
    target: int,
    debuffs: Iterable[int] = (),
    contested: Iterable[int] = (),
    minimum: int = 0,
) -> Plan:
    """R8: succeed with the largest momentum die, if any can be earned, and then play safest."""
    return _Planner(faces, target, debuffs, contested).best_momentum(minimum)


def alternatives(
    faces: Iterable[int],
    target: int,
    debuffs: Iterable[int] = (),
    contested: Iterable[int] = (),
    minimum: int = 0,
) -> dict[str, Plan]:
    """The safest plan, then each other that gives more groups or momentum than it does."""
    planner = _Planner(faces, target, debuffs, contested, effort=2)
    safe, most, boldest = planner.safest(), planner.most_groups(), planner.best_momentum(minimum)

    def momentum(plan: Plan) -> int:
        succeeds = len(plan.groups) >= max(minimum, 1)
        return momentum_die(max(map(sum, plan.groups)) - target) if succeeds else 0

    plans = {"safest": safe}
    if len(most.groups) > len(safe.groups):
        plans["most_groups"] = most
    if momentum(boldest) > momentum(safe) and not any(
        momentum(plan) >= momentum(boldest) and plan.uncovered <= boldest.uncovered
        for plan in plans.values()
    ):
        plans["momentum"] = boldest
    return plans


class _Goal(NamedTuple):
    debuffs_met: bool = True
    covered: int = 0
    groups: int = 0
    excess: int = 0  # Of the first group.


_Priority = Literal["covered", "groups", "excess"]


class _Planner:
    """One roll, whose plans share a search: each is spared the questions already answered."""

    def __init__(
        self,
        faces: Iterable[int],
        target: int,
        debuffs: Iterable[int],
        contested: Iterable[int],
        effort: int = 1,
    ) -> None:
        rolled, self.debuffs, self.contested = tuple(faces), tuple(debuffs), tuple(contested)
        check_roll(target, rolled, self.debuffs, self.contested)
        self.dice = descending(rolled)
        self.target = target
        self.easiest_first = sorted(self.contested)
        steps = _STEPS if len(rolled) <= _MANY_DICE else _STEPS_FOR_MANY
        self.search = Search(self.dice, target, steps * effort)
        self.start = _Goal(debuffs_met=self.meet(_Goal()) is not None)

    def safest(self) -> Plan:
        return self.plan(self.start, "covered", "groups", "excess")

    def most_groups(self) -> Plan:
        return self.plan(self.start, "groups", "covered", "excess")

    def best_momentum(self, minimum: int) -> Plan:
        if minimum <= len(self.dice):
            for excess in reversed(MOMENTUM):
                goal = _Goal(groups=max(minimum, 1), excess=excess)
                if self.meet(goal) is not None:
                    return self.plan(goal, "covered", "groups", "excess")
        return self.safest()

    def plan(self, goal: _Goal, *priorities: _Priority) -> Plan:
        for priority in priorities:
            goal = self.improve(goal, priority)
        met = list(self.meet(goal) or ())

        def take(need: int) -> Faces:
            return met.pop([number for number, _ in met].index(need))[1]

        debuff_covers = tuple(take(need) if goal.debuffs_met else () for need in self.debuffs)
        covers: list[Faces] = [()] * len(self.contested)
        for i in sorted(range(len(covers)), key=self.contested.__getitem__)[: goal.covered]:
            covers[i] = take(self.contested[i])
        groups = sorted((group for _, group in met), key=sum, reverse=True)
        spare = without(self.dice, chain(*debuff_covers, *covers, *groups))
        if groups:  # R2: spare dice add to the largest excess.
            groups[0], spare = descending(groups[0] + spare), ()
        return Plan(
            tuple(groups), debuff_covers, tuple(covers), spare, goal.debuffs_met, self.search.exact
        )

    def improve(self, goal: _Goal, priority: _Priority) -> _Goal:
        """Raise one part of a goal that can be met, by bisection, as far as it still can be."""
        slack = sum(self.dice) - sum(self.needs(goal))
        match priority:
            case "covered":
                room = len(self.contested) - goal.covered
            case "groups":
                room = min(slack // self.target, len(self.dice)) if goal.debuffs_met else 0
            case "excess":
                room = slack if goal.groups else 0

        def raised(by: int) -> _Goal:
            return goal._replace(**{priority: getattr(goal, priority) + by})

        gains = range(1, room + 1)
        return raised(bisect_left(gains, True, key=lambda by: self.meet(raised(by)) is None))

    def meet(self, goal: _Goal) -> tuple[Met, ...] | None:
        return self.search.meet(self.dice, self.needs(goal))

    def needs(self, goal: _Goal) -> Faces:
        groups = [self.target] * goal.groups
        if groups:
            groups[0] += goal.excess
        debuffs = self.debuffs if goal.debuffs_met else ()
        return descending((*debuffs, *self.easiest_first[: goal.covered], *groups))
