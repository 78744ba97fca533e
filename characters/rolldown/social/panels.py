from typing import Any

from django.http import HttpRequest

from campaigns.core.models import Seat
from campaigns.core.screen import Place, panel
from characters.rolldown import game
from characters.rolldown.checks.models import ON_THE_TABLE, Check

from . import course
from .board import Board
from .models import Debate, Evidence


@panel(Place.STARTS, "rolldown/social/start.html", [], game.gm, order=30)
def debate_start(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    return {}


@panel(
    Place.LOG, "rolldown/social/panel.html", ["debates", "checks", "party"], game.seated, order=8
)
def debate(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    if (under_way := Debate.under_way(seat)) is None:
        return {}
    board = Board(under_way)
    rolls = Check.visible_to(seat).filter(ON_THE_TABLE, purpose__in=[course.ARGUE, course.REFUTE])
    roll = rolls.select_related("actor__record").first()
    claim, floor = board.claim, board.floor
    mine = [each for each in board.speakers if game.playing(seat) and each.answers_to(seat)]
    defenders = [
        each for each in mine if claim and each.actor and each.position != claim.speaker.position
    ]
    return {
        "debate": under_way,
        "board": board,
        "roll": roll,
        # The cards make way for this seat's own dice, which are drawn below.
        "rolling": roll and roll.roller_id == seat.pk,
        "me": floor if floor in mine and not (claim or roll) else None,
        "speaks": "debate_argue" if floor and floor.actor else "debate_claim",
        "defenders": defenders,
        "disputed": [each for each in board.evidence if each.state == Evidence.State.DISPUTED],
    }
