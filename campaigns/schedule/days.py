"""The campaign's day count, which the GM and journeys move on."""

from campaigns.core.context import Context
from campaigns.core.models import Seat
from campaigns.core.visibility import EVERYONE

from .facts import DaysPassed
from .models import FIRST_DAY, Calendar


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
