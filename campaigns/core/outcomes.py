"""Commands that can be agreed now and run later, as the stake of a card game is.

The app that owns a command marks it, so that whoever stores one need not know that app.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from .context import Context
from .forms import CommandForm
from .models import Seat
from .refusal import Refused
from .runner import COMMANDS


@dataclass(frozen=True)
class Outcome:
    command: str
    label: str
    form: type[CommandForm]  # Lets a person choose the command's data, under the same names.
    describe: Callable[..., str]  # Is given that form's arguments.


OUTCOMES: dict[str, Outcome] = {}


def register(outcome: Outcome) -> None:
    OUTCOMES[outcome.command] = outcome


def open_to(seat: Seat) -> list[Outcome]:
    return [each for each in OUTCOMES.values() if COMMANDS[each.command].permission(seat)]


def carry_out(ctx: Context, command: str, data: Mapping[str, Any]) -> None:
    """Run a stored command as part of this one, so that one undo takes back both."""
    spec = COMMANDS[command]
    if not spec.permission(ctx.seat):
        raise Refused(f"Your seat cannot do “{spec.title}”.")
    form = spec.form(data, seat=ctx.seat)
    if not form.is_valid():
        raise Refused(f"“{spec.title}” can no longer be done. {' '.join(form.problems())}")
    spec.function(ctx, **form.arguments())
