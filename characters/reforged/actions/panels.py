from typing import Any

from django.http import HttpRequest

from campaigns.core.models import Seat
from campaigns.core.screen import Place, panel
from characters.party.models import Character
from characters.reforged import game
from characters.reforged.loops.models import Loop

from .choices import group_last
from .models import OPEN, Action, Stakes


@panel(Place.LOG, "reforged/panels/actions.html", ["actions", "party"], game.playing, order=10)
def actions(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    """The choices that wait for this seat, and a way to roll for each character who is free."""
    characters = list(Character.played_by(seat))
    loops = sorted(Loop.visible_to(seat), key=group_last)

    def loops_of(character: Character) -> list[Loop]:
        return [x for x in loops if x.holder_id == character.pk or x.kind == Loop.Kind.GROUP]

    waiting = Action.visible_to(seat).filter(OPEN, character__in=characters)
    waiting = waiting.select_related("character__reforged_sheet")
    busy = {action.character_id for action in waiting}
    return {
        "stakes": Stakes.visible_to(seat).get(),
        "waiting": [(action, loops_of(action.character)) for action in waiting],
        "free": [(each, loops_of(each)) for each in characters if each.pk not in busy],
    }
