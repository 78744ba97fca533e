"""Where each game plugs its part of the world into drafts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from campaigns.core.context import Context
from campaigns.core.models import Seat

from .rules import DiceFor, Effect, Item

E = TypeVar("E", bound=Effect)


@dataclass(frozen=True)
class Procedure:
    name: str
    freeze: Callable[[Seat], Any]  # Reads the tables into a frozen world.
    play: Callable[[Any, DiceFor], list[Item]]  # The pure rule.
    when_idle: str = ""  # What to tell a GM whose world gave no items.


PROCEDURES: dict[str, Procedure] = {}  # By game.
EFFECTS: dict[str, tuple[type[Effect], Callable[[Context, Any], None]]] = {}


def applies(
    kind: type[E],
) -> Callable[[Callable[[Context, E], None]], Callable[[Context, E], None]]:
    """Register the function that makes one kind of effect happen."""

    def register(apply: Callable[[Context, E], None]) -> Callable[[Context, E], None]:
        EFFECTS[kind.__name__] = (kind, apply)
        return apply

    return register


def apply(ctx: Context, effect: Effect) -> None:
    EFFECTS[type(effect).__name__][1](ctx, effect)
