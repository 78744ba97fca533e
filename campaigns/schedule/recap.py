"""A game night in a few lines of plain text, to paste into the group's chat."""

from collections.abc import Callable

from django.utils import timezone
from django.utils.formats import date_format

from campaigns.core.facts import FACTS
from campaigns.core.models import Event, Seat
from campaigns.core.visibility import EVERYONE
from campaigns.core.words import listed

from .days import today
from .facts import when
from .models import Attendance, GameNight

MOST_LINES = 15

Postscript = Callable[[Seat, GameNight], str]
_postscripts: list[Postscript] = []


def after_the_recap(postscript: Postscript) -> Postscript:
    """How a higher app adds a paragraph. It may hold only what everyone can see."""
    _postscripts.append(postscript)
    return postscript


def _highlights(seat: Seat, night: GameNight) -> list[str]:
    events = Event.visible_to(seat).filter(
        audience=EVERYONE,
        kind__in=[name for name, fact in FACTS.items() if fact.notable],
        at__range=(night.starts_at, night.ended_at),
        submission__undone=False,
    )
    latest = events.select_related("author").order_by("-sequence")[:MOST_LINES]
    return [f"• {each.author or 'Meanwhile'} {each.fact.sentence()}" for each in latest][::-1]


def recap(seat: Seat, night: GameNight) -> str:
    here = Attendance.visible_to(seat).filter(night=night, here=True)
    company = listed(here.values_list("seat__name", flat=True))
    played = date_format(timezone.localtime(night.starts_at), "l j F")
    coming = GameNight.upcoming(seat).first()
    paragraphs = [
        f"{seat.room}: {night}\n{played}{company and f', with {company}'}.",
        "\n".join(_highlights(seat, night)),
        *(postscript(seat, night) for postscript in _postscripts),
        f"The story stands at day {today(seat)}."
        + (f" Next game night: {when(coming.starts_at)}." if coming else ""),
    ]
    return "\n\n".join(filter(None, paragraphs))
