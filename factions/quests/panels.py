from typing import Any

from django.http import HttpRequest

from campaigns.core.models import Seat
from campaigns.core.screen import Place, panel

from .models import UNDECIDED, Quest


@panel(Place.WORLD, "factions/panels/quests.html", ["quests", "factions"], order=25)
def quests(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    return {"quests": Quest.with_patrons(seat).filter(UNDECIDED)}
