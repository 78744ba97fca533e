"""Dealing, storing a move, and handing the turn to the next person or bot."""

from collections.abc import Iterable

from campaigns.core import jobs
from campaigns.core.context import Context
from campaigns.core.models.base import new_key
from campaigns.core.refusal import Refused
from darksigns import engine

from . import telling
from .facts import MatchDealt, MatchEnded
from .models import Chair, Deal, Match, Phase


def deal(ctx: Context, match: Match, by: int | None, terms: str = "") -> None:
    for chair in match.empty_chairs:
        chair.bot = match.level
        chair.save()
    seed = "".join(f"{ctx.rng.randint(0, 15):x}" for _ in range(32))
    Deal.objects.create(match=match, seed=seed)
    match.phase = Phase.PLAYING
    _hand_on(ctx, match, match.game())
    telling.report(ctx, match, MatchDealt(match.key, str(match), terms), by)


def make(ctx: Context, match: Match, move: str) -> None:
    try:
        game = engine.apply(match.game(), move)
    except engine.IllegalMove as illegal:
        raise Refused(str(illegal)) from illegal
    match.deal.moves.append(move)
    match.deal.save()
    if game.over:
        _finish(match, game.winners)
    _hand_on(ctx, match, game)
    if game.over:
        telling.report(ctx, match, MatchEnded(match.key, [each.name for each in match.winners]))
    else:
        telling.refresh(ctx)


def _finish(match: Match, winners: Iterable[int]) -> None:
    match.phase = Phase.OVER
    for chair in match.chairs.all():
        if chair.number in winners:
            chair.won = True
            chair.save()


def _hand_on(ctx: Context, match: Match, game: engine.Game) -> None:
    former = person_to_move(match)
    match.to_move, match.moved_at = game.to_move, ctx.now
    match.save()
    prompt(ctx, match, former)


def person_to_move(match: Match) -> Chair | None:
    chair = match.waiting_on
    return chair if chair and not chair.bot else None


def prompt(ctx: Context, match: Match, former: Chair | None) -> None:
    """Set a bot thinking, or tell a person, unless it was their move already."""
    if (person := person_to_move(match)) != former:
        telling.call(ctx, match, person)
    if match.waiting_on and not person:
        after = len(match.deal.moves)
        jobs.schedule(ctx, "bot_think", {"after": after}, key=f"bot {after} {new_key()}")
