from typing import Any

from django.http import HttpRequest

from campaigns.core.models import Seat
from campaigns.core.screen import Place, panel

from .commands import FREE
from .models import Clock


@panel(Place.WORLD, "clocks/panel.html", ["clocks", "seats"], order=30)
def clocks(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    return {"clocks": Clock.visible_to(seat).filter(FREE).select_related("owner")}
