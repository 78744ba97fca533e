from typing import Any

from django.db.models import Case, Prefetch, When
from django.http import HttpRequest

from campaigns.core.models import Seat
from campaigns.core.screen import Place, panel
from characters.party.models import Character
from characters.rolldown import game
from characters.rolldown.house.models import house_rules

from .models import Pool
from .rules import Kind

BY_KIND = Case(*(When(kind=kind, then=place) for place, kind in enumerate(Kind)))


@panel(
    Place.PARTY,
    "rolldown/panels/party.html",
    ["party", "pools", "seats", "house-rules"],
    game.seated,
)
def rolldown_party(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    pools = Pool.visible_to(seat).filter(kept_for="").order_by(BY_KIND, "pk")
    characters = Character.visible_to(seat).select_related("player", "actor")
    characters = characters.prefetch_related(Prefetch("actor__pools", pools))
    mine_first = sorted(characters, key=lambda each: each.player_id != seat.pk)
    return {"characters": mine_first, "house": house_rules(seat)}
