from typing import Any

from django.http import HttpRequest

from campaigns.core.models import Seat
from campaigns.core.screen import Place, panel
from characters.reforged import game
from characters.reforged.loops.models import Asset, Loop
from characters.reforged.marks.models import Mark
from characters.reforged.traces.models import SHARED, Trace

from .models import Readiness, group_loop


@panel(Place.WORLD, "reforged/panels/group.html", ["party"], game.seated, order=10)
def group(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    loop = group_loop(seat)
    traces = list(Trace.visible_to(seat).filter(SHARED).select_related("loop", "holder"))
    return {
        "loop": loop,
        "traces": traces,
        "unplayed": not any(trace.scene for trace in traces if trace.loop),
        "assets": Asset.visible_to(seat),
        "marks": Mark.visible_to(seat).filter(passed_to_group=True).select_related("action__loop"),
        "readiness": seat.is_gm and Readiness(loop, list(Loop.in_play(seat))),
    }


@panel(Place.MENU, "reforged/panels/options.html", [], game.gm)
def reforged_options(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    return {}
