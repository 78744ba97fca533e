from typing import Any

from django.http import HttpRequest

from campaigns.core.models import Seat
from campaigns.core.screen import Place, panel
from characters.reforged import game

from .models import latest_act


@panel(Place.NOTICES, "reforged/panels/goal.html", ["acts"], game.seated, order=99)
def goal(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    return {"act": latest_act(seat)}
