"""A GM sets a stake before the deal, and applies or waives it once it is owed."""

from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Q

from campaigns.core import outcomes, permissions
from campaigns.core.context import Context, acting, subscribe
from campaigns.core.forms import Ref, about
from campaigns.core.models import Role, Seat
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.core.visibility import EVERYONE
from darksigns.matches import telling
from darksigns.matches.facts import MatchDealt, MatchEnded
from darksigns.matches.models import Match, Phase

from .facts import StakeChanged
from .forms import StakeForm
from .models import Payout, Stake

MOST_STAKES = 4
OwedForm = about(stake=Ref(Stake, Q(state=Stake.State.OWED)))


def _change(ctx: Context, stake: Stake, verb: str) -> None:
    stake.save()
    ctx.announce(StakeChanged(verb, str(stake)), EVERYONE)
    # Afterwards, since a campaign's command must not wait for a match's lock.
    transaction.on_commit(partial(_show, stake.match), robust=True)


def _show(match: Match) -> None:
    with acting(Seat.world(match.room), "stake_show") as ctx:
        telling.refresh(ctx)


def _require_undealt(match: Match) -> None:
    if match.phase != Phase.GATHERING:
        raise Refused("A stake is agreed before the deal, and stands from then on.")


@command("Set a stake", StakeForm, permissions.gm, undoable=False)
def stake_set(
    ctx: Context,
    *,
    match: Match,
    backer: Seat | None,
    on_win: bool,
    words: str,
    payout: dict[str, Any] | None,
) -> Stake:
    _require_undealt(match)
    if Stake.visible_to(ctx.seat).filter(match=match).count() >= MOST_STAKES:
        raise Refused(f"A match carries at most {MOST_STAKES} stakes.")
    stake = Stake(match=match, backer=backer, on_win=on_win, words=words)
    _change(ctx, stake, "set")
    if payout:
        Payout.objects.create(stake=stake, **payout)
    return stake


@command("Withdraw a stake", about(stake=Stake), permissions.gm, undoable=False)
def stake_withdraw(ctx: Context, *, stake: Stake) -> None:
    _require_undealt(stake.match)
    stake.archived = True
    _change(ctx, stake, "withdrew")


@subscribe(MatchDealt)
def bind_stakes(ctx: Context, fact: MatchDealt) -> None:
    stakes = Stake.visible_to(ctx.seat).filter(match__key=fact.match)
    if {stake.key for stake in stakes} != set(fact.terms.split()):
        raise Refused("The stakes have just changed. Read them, and then deal.")
    for stake in stakes:
        backers = [stake.backer] if stake.backer else _players(ctx)
        chairs = (stake.match.chair_of(backer.user_id) for backer in backers)
        stake.chairs = [chair.number for chair in chairs if chair]
        if not stake.chairs:
            missing = stake.backer or "a player of the campaign"
            raise Refused(f"A stake hangs on {missing}, who has not taken a chair.")
        stake.save()


def _players(ctx: Context) -> list[Seat]:
    return list(Seat.visible_to(ctx.seat).filter(role=Role.PLAYER))


@subscribe(MatchEnded)
def decide_stakes(ctx: Context, fact: MatchEnded) -> None:
    for stake in Stake.visible_to(ctx.seat).filter(match__key=fact.match):
        won = any(chair.number in stake.chairs for chair in stake.match.winners)
        stake.state = Stake.State.OWED if won == stake.on_win else Stake.State.LAPSED
        stake.save()


@command("Apply a stake", OwedForm, permissions.gm)
def stake_apply(ctx: Context, *, stake: Stake) -> None:
    stake.state = Stake.State.APPLIED
    _change(ctx, stake, "applied")
    if payout := Payout.objects.filter(stake=stake).first():
        outcomes.carry_out(ctx, payout.command, payout.data)


@command("Waive a stake", OwedForm, permissions.gm)
def stake_waive(ctx: Context, *, stake: Stake) -> None:
    stake.state = Stake.State.WAIVED
    _change(ctx, stake, "waived")
