from typing import Any

from django.http import HttpRequest

from campaigns.core.models import Seat
from campaigns.core.screen import Place, panel
from characters.rolldown import game
from characters.rolldown.house.models import house_rules

from . import course
from .models import PACES, Journey
from .rules import PROGRESS


@panel(Place.STARTS, "rolldown/travel/start.html", [], game.gm, order=50)
def journey_start(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    return {}


@panel(
    Place.LOG,
    "rolldown/travel/panel.html",
    ["journeys", "pools", "party", "checks", "house-rules"],
    game.seated,
    order=4,
)
def journey(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    """How far the party has come, and what the day waits for."""
    if (under_way := Journey.visible_to(seat).first()) is None:
        return {}
    party = list(under_way.party().select_related("actor__record__as_character"))
    scarce, plays = house_rules(seat).scarcity, game.playing(seat)
    rolls = course.open_checks(under_way).values_list("actor", flat=True)
    return {
        "journey": under_way,
        "mine": [
            each for each in party if plays and each.actor.record.as_character.answers_to(seat)
        ],
        "scarce": scarce,
        "short": course.shortages(under_way, [each.actor for each in party if scarce]),
        "awaited": [each for each in party if each.finds or each.actor_id in rolls],
        "paces": [(pace, name, PROGRESS[pace]) for pace, name in PACES.items()],
    }
