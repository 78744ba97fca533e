"""Rolldown's factions, left to themselves, and the changes that a GM can try on them."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from factions.holdings.rules import strength
from factions.turns.rules import World, advance
from factions.turns.rules.effects import Collapse, StepPool, board_of
from factions.turns.rules.state import Arc, Faction, Mode, Order

from .futures import Future, Group, Measure, Readings


def measures(world: World) -> list[Measure]:
    found = []
    for faction in world.factions:
        if not faction.fallen:
            key, name = faction.key, faction.name
            found += [_goal(faction, arc) for arc in faction.arcs if not arc.told]
            found.append(Measure(f"fall {key}", Group.FALL, name, verb="falls"))
            found.append(Measure(key, Group.LEVEL, name, now=_strength(faction)))
    return found


def _goal(faction: Faction, arc: Arc) -> Measure:
    verb, stall = "finishes", ""
    if kept := next((step for step in arc.steps if step.reserved), None):
        verb, stall = "waits", f"“{kept.text}” is kept for the players."
    elif not (arc.steps and arc.steps[-1].final):
        last = arc.steps[-1].text if arc.steps else arc.behind
        verb, stall = "stalls", f"No step is written after “{last}”." if last else "It has no step."
    return Measure(arc.key, Group.GOAL, arc.title, faction.name, verb, stall, _is_over(arc))


def _is_over(arc: Arc) -> bool:
    """As far as the faction can take it alone (R60)."""
    return not arc.steps or arc.steps[0].reserved


def _strength(faction: Faction) -> int:
    return strength(each.source for each in faction.resources if not each.borrowed_from)


def unfold(world: World, rng: Random) -> Iterator[Readings]:
    while True:
        world = advance(world, rng)
        readings = {arc.key: 1 for each in world.factions for arc in each.arcs if _is_over(arc)}
        for faction in world.factions:
            readings[faction.key] = _strength(faction)
            if faction.fallen:
                readings[f"fall {faction.key}"] = 1
        yield readings


def with_orders(world: World, key: str, order: Order | None, *, paused: bool = False) -> World:
    """One standing order, or none, in place of a faction's own."""
    board = board_of(world)
    orders = (replace(order, key="tried", standing=True),) if order else ()
    mode = Mode.PAUSED if paused else Mode.REVIEW
    board[key] = replace(board[key], orders=orders, mode=mode, dormant=False)
    return replace(world, factions=tuple(board.values()))


def weakened(world: World, resource: str, steps: int) -> World:
    board = board_of(world)
    for faction in world.factions:
        if held := faction.resource(resource):
            StepPool(held.source, -steps, faction=faction.key).apply(board)
            if board[faction.key].is_spent:  # R66
                Collapse(faction.name, faction=faction.key).apply(board)
    return replace(world, factions=tuple(board.values()))


FUTURE = Future(
    World,
    measures,
    unfold,
    unit="turn",
    headings={
        Group.GOAL: "When arcs finish",
        Group.FALL: "Who is likely to fall",
        Group.LEVEL: "Strength, on average",
    },
    assumptions=(
        "You accept every result, even one that crosses a red line or finishes a faction off.",
        "Standing orders repeat, one-off orders are spent, and the autopilot does the rest.",
        "Paused and dormant factions stay so. Nobody spends XP or writes a new step.",
    ),
)
