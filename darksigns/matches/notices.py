from datetime import timedelta

from django.db.models import Q

from campaigns.core.models import Seat
from campaigns.notify.kinds import Kind

from .models import Chair


def _is_told_here(seat: Seat) -> bool:
    """The switch is shown where it does something: see `telling.call`."""
    chairs = Chair.objects.filter(seat__user=seat.user_id or 0)
    homes = Seat.held_by(seat.user_id).values("room")
    as_guest = Q(seat=seat) & ~Q(match__home__in=homes)
    return chairs.filter(Q(match__home=seat.room_id) | as_guest).exists()


YOUR_TURN = Kind(
    "your-turn",
    "It is your turn in Dark Signs",
    "star",
    _is_told_here,
    wait=timedelta(minutes=5),  # Long enough that nobody who is at the table gets an email.
)
