from typing import Any

from django.http import HttpRequest

from campaigns.core.models import Seat
from campaigns.core.screen import Place, panel
from characters.rolldown import game

from .growth import exposures
from .rules import Period


@panel(Place.STARTS, "rolldown/hazards/start.html", [], game.gm, order=55)
def hazard_start(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    return {}


@panel(
    Place.WORLD, "rolldown/hazards/panel.html", ["hazards", "pools", "party"], game.seated, order=8
)
def hazards(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    """Who suffers from what, and the lengths of time that would make a difference."""
    shown = [each for each in exposures(seat).order_by("actor", "pk") if each.matters]
    timed = [each for each in shown if not each.need and (each.unmet or not each.untreated)]
    counted = {each.period if each.unmet else each.recovery for each in timed}
    return {"exposures": shown, "periods": [period for period in Period if period in counted]}
