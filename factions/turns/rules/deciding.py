"""What a leader does, and why: their orders if they can be obeyed, or else R57."""

from enum import StrEnum
from zlib import crc32

from factions.holdings.rules import Sort, size_of

from .effects import Board
from .state import MOST_RESOURCES, Action, Faction, Leader, Order

# What has been done in one faction's turn is noted by these words, and by `marks`.
ACTED, ATTACKED, RESTED = "acted", "attacked", "rested"

NEW_NAMES = {
    Sort.PERSONNEL: ("Recruits", "Runners", "Hired blades", "Lookouts", "Clerks", "Veterans"),
    Sort.FACILITY: ("Outpost", "Workshop", "Storehouse", "Watchtower", "Hideout", "Infirmary"),
    Sort.ASSET: ("Supply cache", "War chest", "Armoury", "Wagon train", "Maps", "Reserves"),
    Sort.INFLUENCE: ("Favours owed", "Good name", "Patrons", "Leverage", "Goodwill", "Dread"),
}


class Why(StrEnum):
    ORDERED = "ordered"
    CRISIS = "crisis"
    GRUDGE = "grudge"
    ARC = "arc"
    RIVAL = "rival"
    WORN = "worn"
    SMALL = "small"
    NOTHING = "nothing"


def marks(faction: Faction, order: Order) -> list[str]:
    """What carrying it out uses up, for this turn and for as long as it is held."""
    used = [ACTED, order.key] if order.key else [ACTED]
    if order.action == Action.ATTACK:
        used += [ATTACKED, f"{faction.key} against {order.other}"]
    elif order.action == Action.ADVANCE:
        used.append(order.arc)
    return used


def in_crisis(faction: Faction) -> bool:
    needy = faction.needy()
    return bool(needy) and (needy[0].exhausted or needy[0].steps_down >= 2)


def orders_for(faction: Faction, leader: Leader, used: set[str]) -> list[Order]:
    """Their own before anyone's, and one-off before standing.

    R54: a player's character takes an order meant for anyone only if nobody else is left to.
    """
    waiting = [order for order in faction.orders if order.key not in used]
    waiting.sort(key=lambda order: order.standing)
    anyones = [order for order in waiting if not order.leader]
    if leader.player:
        later = faction.leaders[faction.leaders.index(leader) + 1 :]
        del anyones[: sum(not each.player for each in later)]
    return [order for order in waiting if order.leader == leader.key] + anyones


def autopilot(board: Board, faction: Faction, used: set[str], mends: bool) -> tuple[Order, Why]:
    """R57. A leader with no dice of their own `mends` nothing."""
    worn = mends and bool(faction.needy())
    if worn and in_crisis(faction):
        return Order(Action.REPLENISH), Why.CRISIS
    if faction.grudges and (foe := _first_foe(board, faction, faction.grudges, used)):
        return Order(Action.ATTACK, other=foe), Why.GRUDGE
    if arc := next_arc(faction, used):
        return Order(Action.ADVANCE, arc=arc), Why.ARC
    if foe := _first_foe(board, faction, rivals(faction), used):
        return Order(Action.ATTACK, other=foe), Why.RIVAL
    if worn:
        return Order(Action.REPLENISH), Why.WORN
    own = [each for each in faction.resources if not each.borrowed_from]
    if len(own) < min(size_of(len(faction.leaders)).most or MOST_RESOURCES, MOST_RESOURCES):
        sorts = [each.sort for each in own]
        sort = min((Sort.PERSONNEL, Sort.FACILITY, Sort.ASSET), key=sorts.count)
        return Order(
            Action.RECRUIT if sort == Sort.PERSONNEL else Action.BUILD, sort=sort
        ), Why.SMALL
    return Order(Action.IDLE), Why.NOTHING


def rivals(faction: Faction) -> tuple[str, ...]:
    return tuple([tie.other for tie in faction.ties if tie.rival])


def next_arc(faction: Faction, used: set[str]) -> str:
    """R60: the oldest that is eligible."""
    for arc in faction.arcs:
        if arc.steps and not arc.steps[0].reserved and arc.key not in used:
            return arc.key
    return ""


def _first_foe(board: Board, faction: Faction, foes: tuple[str, ...], used: set[str]) -> str:
    if ATTACKED not in used:
        for key in foes:
            foe = board.get(key)
            if foe and foe.in_play and f"{faction.key} against {key}" not in used and foe.usable():
                return key
    return ""


def new_name(faction: Faction, sort: Sort) -> str:
    """Factions start at different places in the list, so that they do not all hire Recruits."""
    names, taken = NEW_NAMES[sort], {each.source.name for each in faction.resources}
    start = crc32(faction.name.encode()) % len(names)
    fresh = (name for name in (*names[start:], *names[:start]) if name not in taken)
    return next(fresh, f"{names[start]} {len(taken)}")


def obstacle(board: Board, faction: Faction, order: Order) -> str:
    """Why an order cannot be carried out today, if it cannot. Whoever gave it may read this."""
    other = board.get(order.other)
    match order.action:
        case Action.ADVANCE:
            arc = faction.arc(order.arc)
            if not (arc and arc.steps):
                return (
                    "no arc has a step to work on" if not order.arc else "the arc has no step left"
                )
            if arc.steps[0].reserved:
                return "that step is kept for the players"
        case Action.ATTACK:
            if not (other and not other.fallen and other.usable()):
                return "there is nothing there to attack"
            if order.resource and order.resource not in [each.key for each in other.usable()]:
                return "its target is out of reach"
        case Action.REPLENISH | Action.REST:
            worn_tie = any(tie.source.steps_down for tie in faction.ties)
            if not (faction.needy() or (worn_tie and order.action == Action.REST)):
                return "nothing needs restoring"
        case Action.RECRUIT | Action.BUILD | Action.CRAFT:
            if len(faction.resources) >= MOST_RESOURCES:
                return f"a turn adds nothing past {MOST_RESOURCES} resources"
            if order.name in [each.source.name for each in faction.resources]:
                return f"it has {order.name} already"
        case Action.AID:
            held = faction.resource(order.resource)
            if not (held and held.recoverable):
                return "that resource is on loan, or gone"
            if order.resource not in [each.key for each in faction.usable()]:
                return f"{held.source.name} has no dice to lend"
            if not (order.name or (other and not other.fallen)):
                return "there is nobody there to take it"
        case Action.BEFRIEND:
            if order.other and not (other and not other.fallen):
                return "there is nobody there to treat with"
            if faction.tie(order.other) or order.name in [tie.source.name for tie in faction.ties]:
                return "that relationship exists already"
    return ""
