"""What a player does about a roll (ACT-6, ACT-7)."""

from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

from campaigns.core.context import Context
from campaigns.core.forms import CommandForm, Number, Ref, about
from campaigns.core.models import Record, Seat
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.core.words import counted, listed
from characters.party.commands import require_control
from characters.reforged import game
from characters.reforged.group.models import Group
from characters.reforged.loops.models import Asset, Loop, ResourcePool
from characters.reforged.loops.rules import MAX_LEVEL
from characters.reforged.marks.models import Mark

from . import rules
from .facts import ActionChoice
from .models import OPEN, Action

OpenActionForm = about(action=Ref(Action, OPEN))


def loops_of(holder: Record, loops: Iterable[Loop]) -> list[Loop]:
    """D10: their own two, and the Group's."""
    reached = (loop for loop in loops if loop.holder_id == holder.pk or loop.is_group)
    return sorted(reached, key=lambda loop: loop.is_group)


def by_field(loops: Iterable[Loop], assets: Iterable[Asset]) -> dict[str, ResourcePool]:
    """The Resource Pools with something left, under the names that forms know them by."""
    pools: dict[str, ResourcePool] = {loop.kind: loop for loop in loops}
    pools |= {f"pool_{asset.key}": asset for asset in assets}
    return {name: pool for name, pool in pools.items() if pool.left}


def pools_of(seat: Seat, holder: Record) -> dict[str, ResourcePool]:
    return by_field(loops_of(holder, Loop.visible_to(seat)), Asset.visible_to(seat))


@command("Accept Failure", OpenActionForm, game.playing)
def action_accept_failure(ctx: Context, *, action: Action) -> None:
    require_control(ctx.seat, action.character)
    _fail(ctx, action)


@command("Push Through", OpenActionForm, game.playing)
def action_push_through(ctx: Context, *, action: Action) -> None:
    require_control(ctx.seat, action.character)
    attempt = action.attempt
    with ctx.overridable(action.readers) if attempt.failed else nullcontext():
        rules.push_through(attempt)
    # Overridden, it takes whatever Cuts there are.
    pushed = rules.push_through(replace(attempt, cuts=max(attempt.cuts, attempt.push_price)))
    store(action, pushed)
    _tell(ctx, action, f"push through for {counted(attempt.cuts - pushed.cuts, 'Cut')}")


class PayForm(CommandForm):
    intro = "Spend from any pools that fit the scene, one point for each missing success."
    submit = "Pay"
    preview = "reforged/previews/pay.html"

    action = Ref(Action, OPEN)

    def prepare(self) -> None:
        action = self.subject("action")
        self.pools = pools_of(self.seat, action.character) if action else {}
        for name, pool in self.pools.items():
            label = f"{pool.pool_name} ({pool.left} left)"
            self.fields[name] = Number(label, 0, MAX_LEVEL, required=False)

    def arguments(self) -> dict[str, Any]:
        sent = self.cleaned_data
        paying = {pool: sent[name] for name, pool in self.pools.items() if sent.get(name)}
        return {"action": sent.get("action"), "paying": paying}

    def balance(self) -> str:
        if not self.cleaned_data.get("action"):
            return ""
        try:
            rest = _unpaid(self.seat, **self.arguments())
        except Refused as refusal:
            return str(refusal)
        return f"The rest is a Mark of Severity {rest} (house rule)." if rest else "That covers it."


def _unpaid(seat: Seat, action: Action, paying: Mapping[ResourcePool, int]) -> int:
    payments = [rules.Payment(pool.pool_name, pool.left, n) for pool, n in paying.items()]
    return rules.unpaid(action.attempt, payments, in_part=Group.visible_to(seat).get().part_payment)


@command("Pay the Cost", PayForm, game.playing)
def action_pay(ctx: Context, *, action: Action, paying: Mapping[ResourcePool, int]) -> None:
    require_control(ctx.seat, action.character)
    rest = _unpaid(ctx.seat, action, paying)
    for pool, amount in paying.items():
        pool.spend(amount)
    action.outcome = Action.Outcome.PAID
    action.save()
    _tell(ctx, action, "pay " + listed(f"{n} {pool.pool_name}" for pool, n in paying.items()))
    if rest:
        _mark(ctx, action, rest)


@command("Take a Mark", OpenActionForm, game.playing)
def action_take_mark(ctx: Context, *, action: Action) -> Mark:
    require_control(ctx.seat, action.character)
    return _mark(ctx, action, rules.owed(action.attempt))


def settle(ctx: Context, action: Action) -> None:
    """Close a roll that can wait no longer, with the choice that spends nothing."""
    if action.attempt.failed:
        _fail(ctx, action)
    else:
        _mark(ctx, action, action.attempt.shortfall)


def store(action: Action, attempt: rules.Attempt) -> None:
    action.total = attempt.total
    if not attempt.failed:
        action.outcome = Action.Outcome.OPEN if attempt.shortfall else Action.Outcome.SUCCEEDED
    action.save()
    sheet = action.character.reforged_sheet
    if sheet.cuts != attempt.cuts:
        sheet.cuts = attempt.cuts
        sheet.save()


def _fail(ctx: Context, action: Action) -> None:
    action.outcome, action.awaits_consequence = Action.Outcome.FAILED, True
    store(action, rules.accept_failure(action.attempt))
    _tell(ctx, action, "accept failure and gain a Cut. Consequences follow.")


def _mark(ctx: Context, action: Action, severity: int) -> Mark:
    action.outcome = Action.Outcome.MARKED
    action.save()
    _tell(ctx, action, f"take a Mark of Severity {severity}")
    return Mark.objects.create(character=action.character, action=action, severity=severity)


def _tell(ctx: Context, action: Action, choice: str) -> None:
    ctx.announce(ActionChoice(action.character.name, choice), action.readers)
