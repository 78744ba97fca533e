from typing import Any

from django.http import HttpRequest

from campaigns.core.models import Seat
from campaigns.core.screen import Place, panel
from characters.party.models import Character
from characters.rolldown import game
from characters.rolldown.sheet.models import Actor

from .commands import OPEN
from .models import Check, Difficulty


@panel(Place.LOG, "rolldown/panels/checks.html", ["checks", "party"], game.playing, order=10)
def checks(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    """The rolls that wait for this seat, and a way to roll for each character who is free."""
    played = Actor.visible_to(seat).filter(record__in=Character.played_by(seat))
    actors = list(played.select_related("record"))
    waiting = Check.visible_to(seat).filter(OPEN, actor__in=actors)
    waiting = waiting.select_related("actor__record", "clock")
    busy = {check.actor_id for check in waiting}
    return {
        "difficulty": Difficulty.visible_to(seat).get(),
        "waiting": waiting,
        "free": [actor for actor in actors if actor.pk not in busy],
    }
