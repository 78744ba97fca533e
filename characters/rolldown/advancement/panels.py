from typing import Any

from django.http import HttpRequest

from campaigns.core.models import Seat
from campaigns.core.screen import Place, panel
from characters.rolldown import game
from characters.rolldown.sheet.models import Actor

from .commands.arcs import TOLD
from .models import Arc, Botch


@panel(
    Place.PARTY, "rolldown/panels/verdicts.html", ["botches", "arcs", "party"], game.gm, order=10
)
def verdicts(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    """The XP that waits on the GM's judgement."""
    return {
        "has_party": Actor.party(seat).exists(),
        "botches": Botch.visible_to(seat).select_related("actor__record"),
        "arcs": Arc.visible_to(seat).filter(TOLD).select_related("actor__record"),
    }
