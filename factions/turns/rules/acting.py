"""One action, resolved with the players' own check (FAC-5). It gives numbers, and no prose."""

from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

import dice
from characters.rolldown.advancement.rules import STEP_REWARD
from characters.rolldown.checks.rules.tally import Tally, tally
from characters.rolldown.sheet.rules import Kind, Source
from dice.steps import LADDER
from factions.holdings.rules import Sort

from . import effects as fx
from .deciding import Why, new_name
from .effects import Board, Change
from .pooling import Staked, burdens, pool_for
from .state import Action, Faction, Leader, Order, Resource, Tie, need

# The target and the minimum, by R58 to R61. A project has its own target.
DIFFICULTY = {
    Action.ADVANCE: (9, 1),
    Action.ATTACK: (9, 0),
    Action.REPLENISH: (7, 0),
    Action.RECRUIT: (7, 0),
    Action.BUILD: (9, 0),
    Action.CRAFT: (9, 0),
    Action.BEFRIEND: (9, 0),
}
SORTS = {Action.RECRUIT: Sort.PERSONNEL, Action.BUILD: Sort.FACILITY, Action.CRAFT: Sort.ASSET}
MOST_TARGET, MOST_GROUPS, LONGEST_NAME = 30, 20, 60


class Referee(Protocol):
    """Supplies the dice, and has the last word on each number and name."""

    def dice_for(self, pool: list[Source]) -> dice.Rng: ...
    def number(self, name: str, label: str, value: int, low: int, high: int) -> int: ...
    def name(self, value: str) -> str: ...
    def key(self) -> str: ...


class Roll(NamedTuple):
    own: list[Source]
    debuffs: list[Source]
    contested: list[Source]
    thrown: Tally
    target: int
    minimum: int
    groups: int  # As thrown, unless the GM has ruled otherwise.
    botched: bool

    @property
    def succeeded(self) -> bool:
        """R3."""
        return self.groups >= max(1, self.minimum)

    @property
    def margin(self) -> int:
        return max(0, self.groups - self.minimum)


@dataclass(slots=True)
class Act:
    """Changes the board as it goes, and keeps what it did in `effects`."""

    board: Board
    referee: Referee
    faction: Faction  # As it was before.
    leader: Leader
    order: Order
    why: Why
    per_die: bool = False
    skipped: list[tuple[Order, str]] = field(default_factory=list)  # Each with its obstacle.
    effects: list[Change] = field(default_factory=list)
    roll: Roll | None = None

    def do(self, effect: Change) -> None:
        effect.apply(self.board)
        self.effects.append(effect)

    def step(self, owner: str, source: Source, by: int) -> None:
        """The source may be a loan's leavings, so the step is taken from the whole of it."""
        faction = self.board[owner]
        whole = held.source if (held := faction.resource(source.key)) else source
        name = "" if owner == self.faction.key else faction.name
        self.do(fx.StepPool(whole, by, name, faction=owner))
        if by < 0 and held and -by >= rungs(whole):
            for key in (owner, *(held.borrowed_from or ())[:1]):
                if (each := self.board.get(key)) and not each.fallen and each.is_spent:
                    self.do(fx.Collapse(each.name, faction=key))

    def resolve(self, leaders: list[Staked]) -> None:
        order = self.order
        if order.action == Action.AID:
            self._lend()
        elif order.action == Action.ATTACK:
            self._attack(leaders)
        elif order.action != Action.IDLE:
            roll, wear = self._check(leaders, [])
            if order.action == Action.REPLENISH:
                self._charge(wear)
                self._replenish(roll.margin)
                return
            if order.action == Action.ADVANCE:
                self._advance(roll.margin)
            elif order.project:
                self._work(roll.margin)
            elif roll.succeeded:
                self._gain()
            self._charge(wear)

    def _check(
        self, leaders: list[Staked], defence: list[Source]
    ) -> tuple[Roll, dict[Staked, int]]:
        """The roll, and the steps that it costs the roller (R4, R7, R10, R56)."""
        order, ask = self.order, self.referee.number
        target, minimum = DIFFICULTY[order.action]
        target = order.target or (order.project.target if order.project else target)
        target = ask("target", "Target", target, 1, MOST_TARGET)
        minimum = minimum if order.minimum is None else order.minimum
        minimum = ask("minimum", "Minimum groups", minimum, 0, MOST_GROUPS)
        pool = pool_for(self.faction, order, leaders)
        own = [source for _, source in pool]
        debuffs, hindrance = burdens(self.faction, self.leader)
        contested = defence + hindrance
        thrown = tally(own, debuffs, contested, target, self.referee.dice_for(own), self.per_die)
        groups = ask("groups", "Groups made", thrown.groups, 0, max(MOST_GROUPS, thrown.groups))

        wear = {staked: 1 for staked, faces in zip(pool, thrown.own, strict=True) if 1 in faces}
        botched = not groups and any(s.kind not in (Kind.BUFF, Kind.RELATIONSHIP) for _, s in wear)
        for _ in range(botched + thrown.uncovered):
            standing = [
                each
                for place, each in enumerate(pool)
                if wear.get(each, 0) < rungs(each[1])
                and (each[1].kind == Kind.RESOURCE or place < len(leaders))
            ]
            if standing:
                payer = max(standing, key=lambda each: _worth(each[1], wear.get(each, 0)))
                wear[payer] = wear.get(payer, 0) + 1
        for source, faces in zip(debuffs, thrown.debuffs, strict=True):
            if 1 in faces:
                wear[self.faction.key, source] = 1
        self.roll = Roll(own, debuffs, contested, thrown, target, minimum, groups, botched)
        return self.roll, wear

    def _charge(self, wear: dict[Staked, int]) -> None:
        for (owner, source), steps in wear.items():
            if owner:
                self.step(owner, source, -steps)

    def _attack(self, leaders: list[Staked]) -> None:
        """FAC-7, R58."""
        foe, us = self.board[self.order.other], self.faction
        defence = foe.usable()
        if self.order.resource:
            defence.sort(key=lambda source: source.key != self.order.resource)
        del defence[2:]
        roll, wear = self._check(leaders, defence)
        left, losses = roll.margin, {}
        for source, faces in zip(defence, roll.thrown.contested, strict=False):
            held, slipped = foe.resource(source.key), 1 in faces
            assert held
            dealt = min(left, rungs(held.source) - slipped)
            left -= dealt
            if dealt or slipped:
                losses[foe.key, source] = dealt + slipped
        if (tie := us.tie(foe.key)) and tie.source.size:
            staked = us.key, tie.source
            wear[staked] = wear.get(staked, 0) + 1
        # A sub-faction that leads the attack on itself would otherwise be charged twice over.
        self._charge(losses | wear)
        if not self.board[foe.key].fallen:
            self.do(fx.Provoke(us.key, foe.name, faction=foe.key))

    def _replenish(self, steps: int) -> None:
        """FAC-8, R59: a step at a time, each to whatever then needs it most."""
        held = self.board[self.faction.key].resources
        before = {each.source.key: each.source for each in held if each.recoverable}
        now, gains = dict(before), dict.fromkeys(before, 0)
        for _ in range(steps):
            if worn := [each for each in now.values() if each.size < each.maximum]:
                first = min(worn, key=lambda each: (each.key != self.order.resource, need(each)))
                now[first.key], gains[first.key] = first.stepped(1), gains[first.key] + 1
        for key, gain in gains.items():
            if gain:
                self.step(self.faction.key, before[key], gain)

    def _advance(self, margin: int) -> None:
        """FAC-12, R60."""
        arc, key = self.faction.arc(self.order.arc), self.faction.key
        assert arc
        step, *later = arc.steps
        if gain := min(margin, step.segments - step.filled):
            self.do(
                fx.FillClock(step.clock, step.text, step.segments, step.filled, gain, faction=key)
            )
        if step.filled + gain == step.segments:
            xp = STEP_REWARD - (later[0].price if later else 0)
            self.do(fx.FinishStep(step.key, step.text, self.faction.xp, xp, faction=key))

    def _work(self, margin: int) -> None:
        """FAC-16, R61."""
        project, name, key = self.order.project, self.order.name, self.faction.key
        assert project
        if gain := min(margin, project.segments - project.filled):
            self.do(
                fx.FillClock(
                    project.clock, name, project.segments, project.filled, gain, faction=key
                )
            )
        if project.filled + gain == project.segments:
            self._gain(project.dice, project.stronghold)

    def _gain(self, dice: tuple[int, int] = (1, 4), stronghold: bool = False) -> None:
        """R61."""
        order, key, (count, size) = self.order, self.faction.key, dice
        if order.action == Action.BEFRIEND:
            name = self.board[order.other].name[:LONGEST_NAME] if order.other else order.name
            source = Source(self.referee.key(), name, Kind.RELATIONSHIP, count, size, size)
            self.do(fx.GainTie(Tie(source, order.other), faction=key))
            return
        sort = Sort.FACILITY if stronghold else order.sort or SORTS[order.action]
        name = self.referee.name(order.name or new_name(self.faction, sort))
        source = Source(self.referee.key(), name, Kind.RESOURCE, count, size, size)
        self.do(fx.GainResource(Resource(source, sort, stronghold), faction=key))

    def _lend(self) -> None:
        """FAC-9, R65: a faction gets a detachment of it all, and a character its backing."""
        order, taker = self.order, self.board.get(self.order.other)
        held = self.faction.resource(order.resource)
        assert held
        whole = held.source
        copy = Source(
            self.referee.key(), whole.name, whole.kind, whole.count, whole.size, whole.size
        )
        name = taker.name if taker else order.name
        self.do(
            fx.LendResource(
                whole.key, copy, order.other, name, bool(taker), faction=self.faction.key
            )
        )


def rungs(source: Source) -> int:
    """The steps that would exhaust it."""
    return LADDER.index(source.size)


def _worth(source: Source, worn: int) -> tuple[bool, int]:
    """R56: the best resource rolled pays, or otherwise the leader."""
    return source.kind == Kind.RESOURCE, source.count * LADDER[rungs(source) - worn]
