from typing import Any

from django.http import HttpRequest

from campaigns.core.models import Seat
from campaigns.core.screen import Place, panel
from characters.rolldown import game

from .world import factions_in_full


@panel(Place.WORLD, "turns/panel.html", ["factions", "pools", "arcs", "clocks"], game.gm)
def factions(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    return {"factions": factions_in_full(seat)}
