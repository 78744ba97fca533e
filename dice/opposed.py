"""Rolldown's opposed attack (CBT-8, R18): which defending dice are worth cancelling?

A cancelled die is one more need for `dice.covers` to meet. A die that makes a group alone is never
worth it, since whatever covers it would have been a group too. Sets of the others are tried
smallest first, and one is dropped, with all that contain it, once it is too dear to win.
"""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace

from dice import covers
from dice.grouping import best_grouping
from dice.search import Faces, descending, without

_MOST_SETS = 600
_MOST_PLANS = 40


@dataclass(frozen=True)
class Attack:
    plan: covers.Plan
    cancels: tuple[Faces, ...]  # Parallel to the defending dice; `()` leaves one standing.
    net: int  # The attacker's groups, less the defender's.


def best_attack(
    faces: Iterable[int],
    defence: Iterable[int],
    target: int,
    debuffs: Iterable[int] = (),
    contested: Iterable[int] = (),
) -> Attack:
    """Meet the debuffs and cover the most, as R2 does, and then win by as much as can be."""
    rolled, defending = tuple(faces), tuple(defence)
    owed, hazards = tuple(debuffs), tuple(contested)
    guard = descending(defending)
    plain = covers.safest(rolled, target, owed, hazards)
    best = Attack(plain, ((),) * len(guard), len(plain.groups) - _groups(guard, target))
    weak = tuple(face for face in reversed(guard) if face < target)
    covered = sorted(hazards)[: len(hazards) - plain.uncovered]
    purse = sum(rolled) - sum(owed) - sum(covered)

    queue: deque[tuple[Faces, int]] = deque([((), 0)] if plain.debuffs_met else [])
    sets = plans = 0
    while queue and sets < _MOST_SETS and plans < _MOST_PLANS:
        chosen, start = queue.popleft()
        most = min(len(plain.groups), (purse - sum(chosen)) // target)
        if most < 0 or most - (len(guard) - len(weak)) <= best.net:
            continue
        sets += 1
        left = _groups(without(guard, chosen), target)
        if chosen and most - left > best.net:
            plans += 1
            plan = covers.safest(rolled, target, (*owed, *chosen), hazards)
            if not plan.debuffs_met or plan.uncovered > plain.uncovered:
                continue
            if (net := len(plan.groups) - left) > best.net:
                best = _attack(plan, chosen, defending, net)
        for place in range(start, len(weak)):
            if place == start or weak[place] != weak[place - 1]:
                queue.append(((*chosen, weak[place]), place + 1))
    return replace(best, plan=replace(best.plan, exact=best.plan.exact and not queue))


def _groups(faces: Faces, target: int) -> int:
    return len(best_grouping(faces, target).groups)


def _attack(plan: covers.Plan, chosen: Faces, defending: Faces, net: int) -> Attack:
    """Take the cancelled dice back out of the plan's debuffs."""
    owed = len(plan.debuff_covers) - len(chosen)
    cancels: list[Faces] = [()] * len(defending)
    for face, cover in zip(chosen, plan.debuff_covers[owed:], strict=True):
        place = next(n for n, each in enumerate(defending) if each == face and not cancels[n])
        cancels[place] = cover
    return Attack(replace(plan, debuff_covers=plan.debuff_covers[:owed]), tuple(cancels), net)
