"""Who may run a command or see a panel. Which rows they may touch is up to the command."""

from collections.abc import Callable

from .models import Role, Seat

Permission = Callable[[Seat], bool]


def seated(seat: Seat) -> bool:
    return True


def playing(seat: Seat) -> bool:
    return seat.role != Role.SPECTATOR


def gm(seat: Seat) -> bool:
    return seat.is_gm


def in_person(seat: Seat) -> bool:
    """The seat's own holder, and not a GM who is viewing as them."""
    return seat.user_id is not None and seat.watcher is None


def world(seat: Seat) -> bool:
    """Only our own code: a worker, or a view acting for someone who has no seat yet."""
    return seat.is_world


def in_game(game: str, permission: Permission) -> Permission:
    return lambda seat: seat.room.game == game and permission(seat)


def in_campaign(permission: Permission) -> Permission:
    return lambda seat: seat.room.has_campaign and permission(seat)


def where_offered(module: str, permission: Permission) -> Permission:
    """Keeps what is built for campaigns out of a pastime's rooms, without its having to ask."""
    if permission is world:
        return permission
    return lambda seat: seat.room.rules.offers(module) and permission(seat)
