from dataclasses import dataclass
from typing import Any

from django.db.models import Exists
from django.http import HttpRequest

from campaigns.core.models import Seat
from campaigns.core.screen import Place, panel
from characters.party.models import Character
from characters.reforged import game
from characters.reforged.loops.models import Loop
from characters.reforged.marks.models import Mark

from . import rules
from .models import Move, Round, current_round

TOPICS = ["downtime", "party"]


@dataclass(frozen=True)
class Mover:
    character: Character
    left: int
    moves: list[Move]
    loops: list[Loop]


def _downtime(seat: Seat) -> dict[str, Any]:
    round = current_round(seat)
    if round is None:
        return {}
    debts = Exists(Mark.visible_to(seat).filter(is_debt=True))
    loops = list(Loop.visible_to(seat).annotate(any_debts=debts))
    veil = next(loop for loop in loops if loop.is_group)
    can_move = round.state in Round.UNANSWERED
    movers = [
        Mover(
            character,
            round.left_to(character) if can_move else 0,
            [move for move in round.standing if move.character_id == character.pk],
            [loop for loop in loops if loop.holder_id == character.pk],
        )
        for character in Character.visible_to(seat).select_related("reforged_sheet")
    ]
    dice = rules.gathered(veil.source, round.number, round.last_gathered)
    # The roll before, this one, and the next if Veil stays as it is.
    counts = (round.last_gathered, dice, rules.gathered(veil.source, round.number + 1, dice))
    return {
        "round": round,
        "veil": veil,
        "each": rules.moves_in(round.number),
        "movers": movers,
        "mine": [m for m in movers if m.left and not seat.is_gm and m.character.answers_to(seat)],
        "awaited": [mover.character.name for mover in movers if mover.left],
        "dice": dice,
        "chances": [
            (f"Round {number}: {count} dice", rules.reactive_chance(count), number == round.number)
            for number, count in enumerate(counts, round.number - 1)
            if count
        ],
    }


@panel(Place.LOG, "downtime/panel.html", TOPICS, game.seated, order=3)
def downtime(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    return _downtime(seat)


@panel(Place.PAGE, "downtime/everyone.html", TOPICS, game.gm, title="Everyone's Moves")
def moves(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    return _downtime(seat)
