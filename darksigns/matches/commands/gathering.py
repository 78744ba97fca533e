"""Before the deal: starting a match, taking chairs and declaring a Keeper."""

from typing import Any

from django import forms

from campaigns.core import permissions
from campaigns.core.context import Context
from campaigns.core.editing import save_checked
from campaigns.core.forms import CommandForm, Line
from campaigns.core.models import Role, Seat, User
from campaigns.core.refusal import Refused
from campaigns.core.runner import Onward, command
from campaigns.seating.joining import MAX_SEATS, VisitorForm
from darksigns import game
from darksigns.engine.state import MOST_SEATS
from darksigns.matches import founding, telling, turns
from darksigns.matches.forms import CampaignMatchForm
from darksigns.matches.models import Chair, Match, Phase


def own_chair(ctx: Context, match: Match) -> Chair:
    if chair := match.chair_of(ctx.seat.user_id):
        return chair
    raise Refused("You are watching this match, not playing in it.")


def _gathering(ctx: Context) -> Match:
    match = Match.of(ctx.seat)
    if match.phase == Phase.CALLED_OFF:
        raise Refused("This match was called off.")
    if match.phase != Phase.GATHERING:
        raise Refused("The runes have been dealt already.")
    return match


@command(
    "Dark Signs", CampaignMatchForm, permissions.in_campaign(permissions.playing), undoable=False
)
def match_start(ctx: Context, **rules: Any) -> Onward:
    # The new match reports to this room by itself, so announcing here too would clash with it.
    assert ctx.seat.user_id is not None
    match = founding.start(ctx.seat.user_id, ctx.seat.name, home=ctx.room, rng=ctx.rng, **rules)
    return Onward(match.path)


class MatchJoinForm(VisitorForm):
    name = Line("Your name", 40)
    play = forms.BooleanField(required=False)


@command("Join a match", MatchJoinForm, permissions.world, undoable=False)
def match_join(ctx: Context, *, user: User, name: str, play: bool) -> None:
    seat = Seat.held_by(user.pk).filter(room=ctx.room).first()
    if seat is None:
        if Seat.visible_to(ctx.seat).count() >= MAX_SEATS:
            raise Refused(f"This match is full: {MAX_SEATS} people are playing or watching.")
        seat = Seat(room=ctx.room, user=user, name=name, role=Role.SPECTATOR)
        save_checked(seat)
    if play and not Match.of(seat).chair_of(user.pk):
        _sit(ctx, seat)
    else:
        telling.refresh(ctx)


@command("Take a chair", CommandForm, game.seated, undoable=False)
def chair_take(ctx: Context) -> None:
    _sit(ctx, ctx.seat)


def _sit(ctx: Context, seat: Seat) -> None:
    match = _gathering(ctx)
    if match.chair_of(seat.user_id):
        raise Refused("You have a chair already.")
    if not match.empty_chairs:
        raise Refused("Every chair is taken. You can still watch.")
    chair = match.empty_chairs[0]
    chair.seat, seat.role = seat, Role.PLAYER
    seat.save()
    chair.save()
    telling.report(ctx, match)


@command("Give up a chair", CommandForm, game.seated, undoable=False)
def chair_leave(ctx: Context) -> None:
    match = _gathering(ctx)
    chair = own_chair(ctx, match)
    chair.seat, chair.keeper, ctx.seat.role = None, False, Role.SPECTATOR
    chair.save()
    ctx.seat.save()
    telling.report(ctx, match)


@command("Call a match off", CommandForm, game.seated, undoable=False)
def match_call_off(ctx: Context) -> None:
    match = _gathering(ctx)
    if any(chair.seat_id not in (None, ctx.seat.pk) for chair in match.chairs.all()):
        raise Refused("Someone else is sitting at this table. Give up your chair instead.")
    match.phase = Phase.CALLED_OFF
    match.save()
    telling.report(ctx, match)


class KeeperForm(CommandForm):
    keeper = forms.BooleanField(required=False)


@command("Declare the Keeper", KeeperForm, game.playing, undoable=False)
def keeper_declare(ctx: Context, *, keeper: bool) -> None:
    """DS-18: with four seats, the first to declare before the deal."""
    match = _gathering(ctx)
    chair, chairs = own_chair(ctx, match), match.chairs.all()
    if len(chairs) != MOST_SEATS:
        raise Refused("Only a match of four seats has a Keeper.")
    if keeper and (first := next((each for each in chairs if each.keeper), chair)) != chair:
        raise Refused(f"{first} declared first, and is the Keeper.")
    chair.keeper = keeper
    chair.save()
    telling.refresh(ctx)


class DealForm(CommandForm):
    terms = forms.CharField(required=False, max_length=200, widget=forms.HiddenInput)


@command("Deal", DealForm, game.playing, undoable=False)
def match_deal(ctx: Context, *, terms: str) -> None:
    turns.deal(ctx, _gathering(ctx), ctx.seat.user_id, terms)


@command("Rematch", CommandForm, game.playing, undoable=False)
def match_again(ctx: Context) -> Onward:
    match = Match.of(ctx.seat)
    if match.phase != Phase.OVER:
        raise Refused("Finish this match first.")
    if match.rematch is None or match.rematch.phase == Phase.CALLED_OFF:
        assert ctx.seat.user_id is not None
        match.rematch = founding.start_again(match, ctx.seat.user_id, ctx.rng)
        match.save()
    telling.refresh(ctx)
    return Onward(match.rematch.join_path)
