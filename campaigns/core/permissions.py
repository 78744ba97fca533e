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


def world(seat: Seat) -> bool:
    """Only our own code: a worker, or a view acting for someone who has no seat yet."""
    return seat.is_world


def in_game(game: str, permission: Permission) -> Permission:
    return lambda seat: seat.room.game == game and permission(seat)
