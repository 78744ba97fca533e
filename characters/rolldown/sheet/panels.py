from typing import Any

from django.db.models import Prefetch
from django.http import HttpRequest

from campaigns.core.models import Seat
from campaigns.core.screen import Place, panel
from characters.party.models import Character
from characters.rolldown import game

from .models import Pool


@panel(Place.PARTY, "rolldown/panels/party.html", ["party", "pools", "seats"], game.seated)
def rolldown_party(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    characters = Character.visible_to(seat).select_related("player", "actor")
    characters = characters.prefetch_related(Prefetch("actor__pools", Pool.visible_to(seat)))
    return {"characters": sorted(characters, key=lambda each: each.player_id != seat.pk)}
