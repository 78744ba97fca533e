"""The order of a turn (R53): who acts when, and the rest that ends it."""

from dataclasses import dataclass
from itertools import count

from msgspec.structs import replace

import dice
from characters.rolldown.sheet.rules import Source
from factions.leaders.rules import MOST_LEADERS

from . import effects as fx
from .acting import Act, Referee
from .deciding import (
    ACTED,
    RESTED,
    Why,
    autopilot,
    in_crisis,
    marks,
    next_arc,
    obstacle,
    orders_for,
)
from .effects import Board, board_of
from .pooling import leaders_dice, pool_for, rested
from .state import Action, Faction, Leader, Mode, Order, World, need

NOBODY = Leader("", "")
REST = Order(Action.REST)
# The places in a faction's turn, besides one for each leader.
OPENING, CLOSING = "whole rest", "rest"


def acting_order(world: World) -> list[Faction]:
    return sorted(world.factions, key=lambda faction: -len(faction.leaders))


def places(faction: Faction) -> list[str]:
    return [OPENING, *map(str, range(min(len(faction.leaders), MOST_LEADERS))), CLOSING]


@dataclass(slots=True)
class Turn:
    """One faction's turn. `used` is what its leaders have done so far, and what is on hold."""

    world: World
    board: Board
    key: str
    used: set[str]

    def fill(
        self, place: str, referee: Referee, bound: tuple[Order, Why] | None = None
    ) -> Act | None:
        """Do whatever happens at one place, if anything does. A held action is `bound` to be."""
        faction = self.board[self.key]
        if not faction.in_play or faction.mode == Mode.PAUSED or RESTED in self.used:
            return None
        if place == OPENING:
            return self._whole_rest(faction, referee) if self.world.whole_turn_rest else None
        if place == CLOSING:
            return self._rest(faction, referee)
        leader = faction.leaders[int(place)]
        if leader.branch and not (
            leader.branch in self.board and self.board[leader.branch].in_play
        ):
            return None  # R66
        act = Act(self.board, referee, faction, leader, REST, Why.ORDERED, self.world.per_die)
        dice = leaders_dice(self.board, faction, leader)
        if bound:
            act.order, act.why = bound
            today = next((each for each in faction.orders if each.key == act.order.key), None)
            if (act.order.key and not today) or obstacle(self.board, faction, act.order):
                return None
            if today and today.project:
                act.order = today
        elif not self._obey(act, able=bool(dice)):
            if leader.player:  # R54
                if not act.skipped:
                    return None
                act.order, act.why = Order(Action.IDLE), Why.NOTHING
            else:
                act.order, act.why = autopilot(self.board, faction, self.used, bool(dice))
        if act.order.pool:
            dice = leaders_dice(self.board, faction, leader, act.order.pool)
        if not dice and act.order.action != Action.AID and not pool_for(faction, act.order, dice):
            act.order, act.why = Order(Action.IDLE), Why.NOTHING
        for source in () if leader.player else leader.sheet:
            if source != rested(source):
                act.step(self.key, source, source.steps_down)
        act.resolve(dice)
        self._discharge(act)
        return act

    def _obey(self, act: Act, *, able: bool) -> bool:
        """Take the first order that can be carried out, noting those that cannot (R57)."""
        faction = act.faction
        for order in orders_for(faction, act.leader, self.used) if faction.orders else ():
            if order.action == Action.ADVANCE and not order.arc:
                arc = next_arc(faction, self.used) or next_arc(faction, set())
                order = replace(order, arc=arc)
            reason = obstacle(self.board, faction, order)
            if order.action == Action.REST:
                reason = reason or "a rest is not taken by one leader alone"
            elif not able and order.action != Action.AID:
                reason = reason or "its leader has no dice to roll"
            if not reason:
                act.order = order
                return True
            act.skipped.append((order, reason))
        return False

    def _discharge(self, act: Act) -> None:
        """A one-off order is spent by one try, and a project's when it is finished."""
        for order, _ in act.skipped:
            self.used.add(order.key)
            if not (order.standing or order.project):
                act.do(fx.SpendOrder(order.key, faction=self.key))
        order = act.order
        self.used.update(marks(act.faction, order))
        if order.key:
            finished = any(isinstance(effect, fx.GainResource) for effect in act.effects)
            if finished if order.project else not order.standing:
                act.do(fx.SpendOrder(order.key, faction=self.key))

    def _rest(self, faction: Faction, referee: Referee) -> Act | None:
        """FAC-8, R62. An exhausted stronghold is past resting (R63)."""
        worn: list[Source] = []
        if not self.world.whole_turn_rest:
            worn = faction.needy(strongholds=False)
            if not worn and not faction.needy():
                worn = sorted(_worn_ties(faction), key=need)
        if not (worn or faction.grudges):
            return None
        act = Act(self.board, referee, faction, NOBODY, REST, Why.WORN)
        if worn and ((missing := worn[0].steps_down) >= 2 or len(worn) == 1):
            act.step(self.key, worn[0], missing)
        else:
            for source in worn[:2]:
                act.step(self.key, source, 1)
        if faction.grudges:
            act.do(fx.DropGrudges(faction=self.key))
        return act

    def _whole_rest(self, faction: Faction, referee: Referee) -> Act | None:
        """H5: in place of every action, a step back for each resource and relationship."""
        orders = [order for order in faction.orders if order.key not in self.used]
        order = next((each for each in orders if each.action == Action.REST), REST)
        worn = faction.needy(strongholds=False)
        chosen = order.key or not faction.leaders or (worn and not orders and in_crisis(faction))
        if ACTED in self.used or not chosen or not (worn := worn + _worn_ties(faction)):
            return None
        why = Why.ORDERED if order.key else Why.CRISIS if faction.leaders else Why.WORN
        act = Act(self.board, referee, faction, NOBODY, order, why)
        for source in worn:
            act.step(self.key, source, 1)
        if faction.grudges:
            act.do(fx.DropGrudges(faction=self.key))
        self._discharge(act)
        self.used.add(RESTED)
        return act


def _worn_ties(faction: Faction) -> list[Source]:
    return [tie.source for tie in faction.ties if tie.source.size < tie.source.maximum]


class Unwatched:
    """A referee who changes nothing."""

    _keys = count()

    def __init__(self, rng: dice.Rng) -> None:
        self.rng = rng

    def dice_for(self, pool: list[Source]) -> dice.Rng:
        return self.rng

    def number(self, name: str, label: str, value: int, low: int, high: int) -> int:
        return value

    def name(self, value: str) -> str:
        return value

    def key(self) -> str:
        return f"new {next(self._keys)}"


def advance(world: World, rng: dice.Rng) -> World:
    """One turn for everyone, with all of it accepted: even what would be held for the GM."""
    board, referee = board_of(world), Unwatched(rng)
    for faction in acting_order(world):
        turn = Turn(world, board, faction.key, set())
        for place in places(faction):
            turn.fill(place, referee)
    return replace(world, factions=tuple(board.values()))
