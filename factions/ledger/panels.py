from typing import Any

from django.http import HttpRequest

from campaigns.core.models import Seat
from campaigns.core.screen import Place, panel
from characters.reforged import game
from characters.reforged.group.models import group_loop

from .world import read_ledger


@panel(Place.WORLD, "ledger/panel.html", ["factions", "clocks"], game.gm)
def ledger(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    return {"entries": read_ledger(seat, group_loop(seat))}
