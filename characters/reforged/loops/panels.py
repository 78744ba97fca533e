from typing import Any

from django.db.models import Prefetch
from django.http import HttpRequest

from campaigns.core.models import Seat
from campaigns.core.screen import Place, panel
from characters.party.models import Character
from characters.reforged import game
from characters.reforged.marks.models import Mark
from characters.reforged.traces.models import Trace


@panel(Place.PARTY, "reforged/panels/party.html", ["party", "seats"], game.seated)
def reforged_party(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    characters = Character.visible_to(seat).select_related("player", "reforged_sheet")
    characters = characters.prefetch_related(
        "loops",
        Prefetch("loops__traces", Trace.visible_to(seat)),
        Prefetch("traces", Trace.visible_to(seat).filter(loop=None)),
        Prefetch("marks", Mark.visible_to(seat).select_related("action")),
    )
    return {"characters": sorted(characters, key=lambda each: each.player_id != seat.pk)}
