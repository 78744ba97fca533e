from typing import Any

from django.db.models import F
from django.http import HttpRequest

from campaigns.core.models import Seat
from campaigns.core.screen import Place, panel
from characters.party.models import Character
from characters.reforged import game
from characters.reforged.group.models import group_loop
from characters.reforged.loops.figure import Figure

from . import ready_made
from .models import Interview


@panel(
    Place.PAGE,
    "reforged/panels/creation.html",
    ["creation", "party"],
    game.playing,
    title="First scenes",
)
def first_scenes(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    """The question at hand, or the ways to begin. One's own scenes come before the Group's."""
    interview = Interview.open_to(seat).order_by(F("owner").asc(nulls_last=True)).first()
    if interview is None:
        own = Character.visible_to(seat).filter(player=None if seat.is_gm else seat)
        return {
            "character": own.last(),
            "group": Figure.of(group_loop(seat)),
            "for_group": "group" in request.GET,
        }
    question, answers = interview.question, interview.answers
    earlier = [answers[question.key]] if question.key in answers else []
    offered = question.choices or [*earlier, *ready_made.examples(question.key)]
    kinds = [question.loop] if question.loop else ["sleeper", "awakened"] * bool(interview.step)
    return {
        "interview": interview,
        "question": question,
        "earlier": earlier,
        "examples": list(dict.fromkeys(offered)),
        "figures": [Figure.sketch(kind, answers) for kind in kinds],
    }


@panel(Place.LOG, "reforged/panels/interviews.html", ["creation"], game.playing, order=5)
def interviews(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    """A way back to an open conversation. The GM also sees how far each player has come."""
    shown = Interview.visible_to(seat) if seat.is_gm else Interview.open_to(seat)
    return {"interviews": shown.select_related("owner")}
