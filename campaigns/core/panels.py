from typing import Any

from django.http import HttpRequest

from . import permissions
from .models import Event, Seat
from .screen import Place, panel

FAILURES_AT_ONCE = 3


@panel(Place.HEADER, "core/panels/title.html", ["campaign"], order=10)
def title(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    return {}


@panel(Place.NOTICES, "core/panels/failures.html", ["jobs"], permissions.gm)
def failures(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    unsettled = Event.visible_to(seat).filter(
        failed_job__room=seat.room_id, failed_job__error__gt=""
    )
    return {"failures": unsettled.order_by("-sequence")[:FAILURES_AT_ONCE]}
