"""Making a match and its room."""

from collections.abc import Iterator
from contextlib import contextmanager

import dice
from campaigns.core.context import Context, acting
from campaigns.core.models import Role, Room, Seat
from campaigns.core.refusal import Refused
from darksigns import game
from darksigns.decks.models import DEFAULT_NAME, Deck, spelled

from . import telling, turns
from .facts import MatchOpened
from .models import UNFINISHED, Chair, Match

MOST_UNFINISHED = 20


def start(
    user_id: int,
    name: str,
    *,
    seats: int,
    level: str,
    short: bool,
    keeper: bool,
    vigil: bool,
    invite: bool,
    deck: Deck | None = None,
    home: Room | None = None,
    key: str = "",
    rng: dice.Rng | None = None,
) -> Match:
    """Seat one person. Bots take the other chairs at once, unless people are to be invited."""
    match = Match(home=home, level=level, short=short, vigil=vigil)
    match.deck_name, match.cards = (deck.name, deck.cards) if deck else (DEFAULT_NAME, spelled())
    with _new_room(match, user_id, key, rng) as ctx:
        seat = Seat.objects.create(user_id=user_id, name=name, role=Role.PLAYER)
        Chair.objects.create(match=match, number=0, seat=seat, keeper=keeper)
        for number in range(1, seats):
            Chair.objects.create(match=match, number=number)
        return _open(ctx, user_id, deal=not invite)


def start_again(former: Match, user_id: int, rng: dice.Rng) -> Match:
    """The same rules, with the same people and bots. Whoever left is not seated again."""
    same = ("home", "series", "deck_name", "cards", "short", "vigil", "level")
    match = Match(**{name: getattr(former, name) for name in same})
    chairs = former.chairs.all()
    staying = [each for each in chairs if each.seat and (not each.bot or each.user_id == user_id)]
    alone = len(staying) == 1
    with _new_room(match, user_id, "", rng) as ctx:
        for was in chairs:
            chair = Chair(match=match, number=was.number)
            if was in staying:
                chair.seat = Seat.objects.create(
                    user_id=was.user_id, name=was.name, role=Role.PLAYER
                )
                chair.keeper = was.keeper and alone
            chair.save()
        return _open(ctx, user_id, deal=alone)


@contextmanager
def _new_room(match: Match, user_id: int, key: str, rng: dice.Rng | None) -> Iterator[Context]:
    sitting = Chair.objects.filter(seat__user=user_id, bot="", match__phase__in=UNFINISHED)
    if sitting.count() >= MOST_UNFINISHED:
        raise Refused(
            f"You are in {MOST_UNFINISHED} unfinished matches. Finish or leave one first."
        )
    room = Room(game=game.KEY)
    room.key = key or room.key
    room.save()
    with acting(Seat.world(room), "match_found", rng=rng) as ctx:
        match.series, match.moved_at = match.series or room.key, ctx.now
        match.save()
        yield ctx


def _open(ctx: Context, user_id: int, *, deal: bool) -> Match:
    match = Match.of(ctx.seat)
    if deal:
        turns.deal(ctx, match, user_id)
    else:
        telling.report(ctx, match, MatchOpened(), user_id)
    return match
