from typing import Any

from django.http import HttpRequest

from campaigns.core.models import Seat
from campaigns.core.screen import Place, panel
from characters.rolldown import game
from characters.rolldown.sheet.models import Pool

from .models import Project


@panel(Place.STARTS, "rolldown/crafting/start.html", [], game.playing, order=60)
def crafting_start(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    return {}


@panel(
    Place.WORLD,
    "rolldown/crafting/panel.html",
    ["projects", "pools", "clocks", "party"],
    game.seated,
    order=20,
)
def projects(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    """Each project, with the dice that go into its next session."""
    in_hand = Project.visible_to(seat).filter(actor__record__archived=False)
    found = in_hand.select_related("actor__record__as_character", "clock", "materials", "tools")
    dice = {each.key: [each.tools] * bool(each.tools and not each.workshop) for each in found}
    for pool in Pool.visible_to(seat).filter(kept_for__in=dice):
        dice[pool.kept_for].append(pool)
    return {"projects": found, "dice": dice}
