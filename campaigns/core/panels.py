from typing import Any

from django.http import HttpRequest

from .models import Seat
from .screen import Place, panel


@panel(Place.HEADER, "core/panels/title.html", ["campaign"], order=10)
def title(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    return {"campaign": seat.room.campaign}
