"""R55: the dice that a faction brings to a check when nobody picks them."""

from dataclasses import replace

from characters.rolldown.checks.rules import hindered
from characters.rolldown.sheet.rules import Kind, Source, unconscious
from dice.search import MAX_DICE

from .effects import Board
from .state import UNSTATTED, Action, Faction, Leader, Order, weakness

RESOURCES_ROLLED = 2

# A source, and the faction that is charged when it wears. Nobody is, for an empty key.
Staked = tuple[str, Source]


def spared_one(faction: Faction) -> list[Source]:
    """Its best two resources. One stays out, so that it cannot exhaust itself."""
    usable = faction.usable()
    standing = [r.source.key for r in faction.resources if r.source.size and not r.borrowed_from]
    if len(standing) <= RESOURCES_ROLLED:
        at_risk = [source for source in usable if source.key in standing]
        if at_risk and len(at_risk) == len(standing):
            usable.remove(at_risk[-1])
    return usable[:RESOURCES_ROLLED]


def leaders_dice(
    board: Board, faction: Faction, leader: Leader, chosen: tuple[str, ...] = ()
) -> list[Staked]:
    if leader.branch:
        return [(leader.branch, source) for source in spared_one(board[leader.branch])]
    if not leader.sheet:
        return [("", source) for source in UNSTATTED]
    # R53: only a player's character carries their wear from turn to turn.
    sheet = leader.sheet if leader.player else [rested(each) for each in leader.sheet]
    if unconscious(sheet):
        return []
    payer, dice = faction.key if leader.player else "", []
    for kind in (Kind.STAT, Kind.SKILL):
        options = [each for each in sheet if each.kind == kind and each.size]
        if options := [each for each in options if each.key in chosen] or options:
            dice.append((payer, min(options, key=weakness)))
    return dice


def rested(source: Source) -> Source:
    return source if source.size == source.maximum else replace(source, size=source.maximum)


def pool_for(faction: Faction, order: Order, leaders: list[Staked]) -> list[Staked]:
    """The order's own choice of resources stands, while any of them has dice to give."""
    chosen = [each for each in faction.usable() if each.key in order.pool] if order.pool else []
    if order.action == Action.REPLENISH and not chosen:
        return leaders  # R59
    sources = chosen or spared_one(faction)
    if (tie := faction.tie(order.other)) and tie.source.size:
        sources.append(tie.source)
    sources += [each for each in faction.effects if each.kind == Kind.BUFF and each.size]
    pool = leaders + [(faction.key, source) for source in sources]
    while sum([source.count for _, source in pool]) > MAX_DICE:
        pool.pop()
    return pool


def burdens(faction: Faction, leader: Leader) -> tuple[list[Source], list[Source]]:
    """R1: the debuffs and the hindrance that attach by themselves."""
    if not (faction.effects or leader.player):
        return [], []
    sheet = leader.sheet if leader.player else ()
    debuffs = [s for s in (*faction.effects, *sheet) if s.kind == Kind.DEBUFF and s.size]
    return debuffs, [each.source for each in hindered(sheet)]
