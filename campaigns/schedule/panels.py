from typing import Any

from django.http import HttpRequest
from django.utils import timezone

from campaigns.core.models import Seat
from campaigns.core.screen import Place, panel

from .commands import NEAR, PLAYERS
from .models import PLANNED, UNDER_WAY, Attendance, GameNight


@panel(Place.PARTY, "schedule/panel.html", ["nights", "seats", "campaign"], order=10)
def night(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    nights = GameNight.visible_to(seat)
    tonight = nights.filter(UNDER_WAY).first()
    here = Attendance.visible_to(seat).filter(night=tonight, here=True) if tonight else []
    return {
        "night": tonight,
        "players": Seat.visible_to(seat).filter(PLAYERS),
        "here": {attendance.seat_id for attendance in here},
        "planned": nights.filter(PLANNED, starts_at__gt=timezone.now() - NEAR).order_by(
            "starts_at"
        ),
    }
