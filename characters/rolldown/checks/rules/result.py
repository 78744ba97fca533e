"""Grouping: where each die goes, and what the roll then comes to (DICE-3)."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import dice
from campaigns.core.words import counted
from characters.rolldown.sheet.rules import Source
from dice import covers, opposed
from dice.steps import momentum_die

from .hand import Demand, Hand, Rival, Score, throw

TARGETS = {5: "Trivial", 7: "Easy", 9: "Moderate", 11: "Hard", 13: "Heroic"}
OUTCOMES = {"safest": "Safest", "most_groups": "Most groups", "momentum": "Best momentum"}

Lot = tuple[int, ...]  # Dice, by their places in `Hand.faces`.


@dataclass(frozen=True)
class Grouping:
    """R2: each die serves once. `covers` parallels the hand's demands, and the rest are spare."""

    groups: tuple[Lot, ...] = ()
    covers: tuple[Lot, ...] = ()
    exact: bool = True  # False if the solver reached its work limit.


@dataclass(frozen=True)
class Result:
    hand: Hand
    target: int
    minimum: int
    grouping: Grouping

    def total(self, lot: Lot) -> int:
        faces = self.hand.faces
        return sum(faces[place] for place in lot)

    @cached_property
    def unmet(self) -> tuple[Demand, ...]:
        if self.hand.totals:
            return ()
        covered = zip(self.hand.demands, self.grouping.covers, strict=True)
        short = (demand for demand, lot in covered if self.total(lot) < demand.need)
        return tuple(demand for demand in short if not demand.defending)

    @cached_property
    def cancelled(self) -> tuple[bool, ...]:
        """R18: for each defending die, whether it is covered."""
        covered = zip(self.hand.demands, self.grouping.covers, strict=False)
        return tuple(self.total(lot) >= each.need for each, lot in covered if each.defending)

    @cached_property
    def resisted(self) -> int:
        """The other side's groups."""
        if (rival := self.hand.rival) is None:
            return 0
        guard = zip(rival.dice, self.cancelled, strict=False)
        standing = [each.faces[0] for each, gone in guard if not gone]
        return rival.groups + len(dice.best_grouping(standing, self.target).groups)

    @property
    def net(self) -> int:
        """R18, R19: what is read against the minimum. With no rival, it is just the groups."""
        return self.groups - self.resisted

    @cached_property
    def scoring(self) -> tuple[Lot, ...]:
        """R9: while a debuff is unmet, nothing scores."""
        if any(demand.debuff for demand in self.unmet):
            return ()
        return tuple(lot for lot in self.grouping.groups if self.total(lot) >= self.target)

    @cached_property
    def score(self) -> Score:
        earned = (momentum_die(self.total(lot) - self.target) for lot in self.scoring)
        uncovered = sum(not demand.debuff for demand in self.unmet)
        return self.hand.totals or Score(len(self.scoring), uncovered, tuple(filter(None, earned)))

    @property
    def groups(self) -> int:
        return self.score.groups

    @property
    def succeeded(self) -> bool:
        """R3. A defender needs only to match the attack."""
        if self.hand.bracing:
            return not self.score.uncovered
        if self.hand.rival and self.hand.rival.attacking:
            return self.groups >= max(1, self.resisted)
        return self.net >= max(1, self.minimum)

    @property
    def margin(self) -> int:
        return max(0, self.net - self.minimum)

    @property
    def botched(self) -> bool:
        """DICE-8, R7."""
        worn = any(each.steps and each.can_botch for each in self.hand.own)
        return worn and not (self.groups or self.hand.bracing)

    @property
    def momentum(self) -> tuple[int, ...]:
        """DICE-9, R8: a die for each group that is well over the target, largest first."""
        earned = tuple(sorted(self.score.momentum, reverse=True)) if self.succeeded else ()
        return earned[:1] if self.hand.best_only else earned

    @property
    def depleted(self) -> tuple[Source, ...]:
        return tuple(each.source for each in self.hand.own if each.steps)

    @property
    def verdict(self) -> str:
        groups = counted(self.groups, "group")
        if self.hand.bracing:
            left = counted(self.score.uncovered, "die", "dice")
            return (
                "Success: every die is covered" if self.succeeded else f"Failure: {left} uncovered"
            )
        if self.hand.rival and (self.resisted or self.hand.rival.awaited):
            return self._contest(self.hand.rival, groups)
        if self.succeeded:
            told = self.minimum and not self.hand.veiled
            return f"Success: {groups}" + (f", margin {self.margin}" if told else "")
        word = "Botch" if self.botched else "Failure"
        if debuffs := [demand for demand in self.unmet if demand.debuff]:
            return f"{word}: {debuffs[0].source.name} is not met"
        if not self.groups:
            return f"{word}: no groups"
        if self.hand.veiled:
            return f"{word}: {groups}, which is not enough"
        return f"{word}: {groups} of the {self.minimum} needed"

    def _contest(self, rival: Rival, groups: str) -> str:
        if rival.awaited:
            return f"{groups.capitalize()}, before the defence"
        word = "Success" if self.succeeded else "Botch" if self.botched else "Failure"
        return f"{word}: {groups} against {self.resisted}"

    @property
    def told(self) -> "Result":
        """For the log. A veiled result is given terms that read the same, and are not the GM's."""
        if not self.hand.veiled:
            return self
        target = min(map(self.total, self.scoring), default=sum(self.hand.faces) + 1)
        return replace(self, target=target, minimum=0 if self.succeeded else self.groups + 1)


@dataclass(frozen=True)
class Outcome:
    key: str
    name: str
    result: Result


@lru_cache(maxsize=256)  # Every open screen asks again after each change at the table.
def outcomes(hand: Hand, target: int, minimum: int) -> tuple[Outcome, ...]:
    """At most three groupings that differ in what they win. The first is R2's suggestion."""
    if hand.totals:
        return (Outcome("safest", "As reported", Result(hand, target, minimum, Grouping())),)
    if hand.rival and (hand.rival.dice or hand.rival.attacking):
        grouping = _opposed(hand, hand.rival, target)
        return (Outcome("safest", "As suggested", Result(hand, target, minimum, grouping)),)
    if hand.bracing:
        return (Outcome("safest", "Safest", suggested(hand, target, minimum)),)
    plans = covers.alternatives(hand.faces, target, *_needs(hand), minimum)
    names = OUTCOMES if hand.contested else OUTCOMES | {"safest": "Most groups"}
    return tuple(
        Outcome(key, names[key], Result(hand, target, minimum, _planned(hand, plan)))
        for key, plan in plans.items()
    )


def read(hand: Hand, target: int, minimum: int) -> Result:
    return outcomes(hand, target, minimum)[0].result


def suggested(hand: Hand, target: int, minimum: int) -> Result:
    """R2's suggestion for an unopposed hand, without the search for other outcomes."""
    plan = covers.safest(hand.faces, target, *_needs(hand))
    return Result(hand, target, minimum, _planned(hand, plan))


def unattended(hand: Hand, target: int, minimum: int, rng: dice.Rng) -> Result:
    return grouped(throw(hand, rng), target, minimum)


def grouped(hand: Hand, target: int, minimum: int) -> Result:
    """For a roll that nobody groups. Nobody takes momentum (R55), so no excess is searched for."""
    if hand.demands:
        grouping = _planned(hand, covers.safest(hand.faces, target, *_needs(hand)))
    else:
        grouping = _placed(hand, dice.best_grouping(hand.faces, target).groups, ())
    return Result(hand, target, minimum, grouping)


def regrouped(result: Result, groups: Iterable[Lot], covering: Iterable[Lot]) -> Result:
    """R2: the player's own grouping. A group that falls short is left as spare dice."""
    whole = tuple(lot for lot in groups if result.total(lot) >= result.target)
    return replace(result, grouping=Grouping(whole, tuple(covering)))


def _needs(hand: Hand) -> tuple[list[int], list[int]]:
    demands = [each for each in hand.demands if not each.defending]
    return [d.need for d in demands if d.debuff], [d.need for d in demands if not d.debuff]


def _opposed(hand: Hand, rival: Rival, target: int) -> Grouping:
    """R18: the attacker plays for the best net, and the defender groups what that leaves."""
    if not rival.attacking:
        guard = [each.faces[0] for each in rival.dice]
        attack = opposed.best_attack(hand.faces, guard, target, *_needs(hand))
        covering = attack.plan.debuff_covers + attack.plan.contested_covers + attack.cancels
        return replace(_placed(hand, attack.plan.groups, covering), exact=attack.plan.exact)
    whole = read(replace(hand, rival=None), target, 0).grouping
    if not rival.cancels:
        return whole
    taken = {*rival.cancels, *(place for lot in whole.covers for place in lot)}
    left = [face for place, face in enumerate(hand.faces) if place not in taken]
    return replace(
        whole, groups=_placed(hand, covers.safest(left, target).groups, (), taken).groups
    )


def _planned(hand: Hand, plan: covers.Plan) -> Grouping:
    placed = _placed(hand, plan.groups, plan.debuff_covers + plan.contested_covers)
    return replace(placed, exact=plan.exact)


def _placed(
    hand: Hand,
    groups: Sequence[Sequence[int]],
    covering: Sequence[Sequence[int]],
    taken: Collection[int] = (),
) -> Grouping:
    """The solver speaks of faces. Trace each back to a die that shows it."""
    showing = defaultdict(list)
    for place, face in enumerate(hand.faces):
        if place not in taken:
            showing[face].append(place)

    def take(lots: Sequence[Sequence[int]]) -> tuple[Lot, ...]:
        return tuple(tuple(showing[face].pop(0) for face in lot) for lot in lots)

    return Grouping(take(groups), take(covering))
