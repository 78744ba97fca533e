from typing import Any

from django.http import HttpRequest

from campaigns.core.models import Seat
from campaigns.core.screen import Place, panel
from characters.reforged import game
from characters.reforged.loops.rules import TRACK
from characters.reforged.traces.models import Trace

from .models import group_loop


@panel(Place.WORLD, "reforged/panels/group.html", ["party"], game.seated, order=10)
def group(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    loop = group_loop(seat)
    lost = TRACK - loop.dice - loop.source
    return {
        "loop": loop,
        "track": ["resonance"] * loop.dice + ["lost"] * lost + ["veil"] * loop.source,
        "traces": Trace.visible_to(seat).filter(holder=loop.holder).select_related("loop"),
    }
