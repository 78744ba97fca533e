from typing import Any

from django.http import HttpRequest

from campaigns.core.models import Seat
from campaigns.core.screen import Place, panel
from characters.rolldown import game

from .models import Favour


@panel(Place.LOG, "factions/panels/favours.html", ["aid"], game.gm, order=12)
def favours(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    return {"favours": Favour.visible_to(seat).select_related("faction", "actor__record")}
