from typing import Any

from django.http import HttpRequest

from campaigns.core.models import Seat
from campaigns.core.screen import Place, panel
from characters.rolldown import game

from .models import house_rules


@panel(Place.MENU, "rolldown/panels/house.html", [], game.gm)
def house(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    return {"rules": house_rules(seat)}
