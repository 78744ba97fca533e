"""The campaign's day count, which the GM and journeys move on."""

from campaigns.core import permissions
from campaigns.core.context import Context
from campaigns.core.forms import CommandForm, Number
from campaigns.core.models import Seat
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.core.visibility import EVERYONE

from .facts import DayCorrected, DaysPassed
from .models import FIRST_DAY, Calendar

LONGEST_SKIP = 365


def today(seat: Seat) -> int:
    return Calendar.visible_to(seat).values_list("day", flat=True).first() or FIRST_DAY


def turn_to(ctx: Context, day: int) -> None:
    Calendar.objects.update_or_create(room=ctx.room, defaults={"day": day})


def days_pass(ctx: Context, days: int) -> int:
    """Returns the new day. Whatever falls due is left to a worker, so this never refuses."""
    day = today(ctx.seat) + days
    if days:
        turn_to(ctx, day)
        ctx.announce(DaysPassed(days, day), EVERYONE)
    return day


class DaysForm(CommandForm):
    intro = "Any turns that the world is owed for this time arrive in one briefing."
    submit = "Let them pass"

    days = Number("Days", 1, LONGEST_SKIP, initial=7)


@command("Let days pass", DaysForm, permissions.gm)
def calendar_advance(ctx: Context, *, days: int) -> None:
    days_pass(ctx, days)


class DayForm(CommandForm):
    intro = "This only mends the count. No time passes, so the world is owed nothing for it."

    day = Number("Today is day", FIRST_DAY, 999_999)

    def prepare(self) -> None:
        self.fields["day"].help_text = f"The count stands at {today(self.seat)}."


@command("Correct the day", DayForm, permissions.gm)
def calendar_correct(ctx: Context, *, day: int) -> None:
    if (before := today(ctx.seat)) == day:
        raise Refused(f"It is day {day} already.")
    turn_to(ctx, day)
    ctx.announce(DayCorrected(before, day), EVERYONE)
