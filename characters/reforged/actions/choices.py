"""What a player does about a roll (ACT-6, ACT-7), and what the GM can still change."""

from collections.abc import Iterable, Mapping
from typing import Any

from campaigns.core.context import Context
from campaigns.core.forms import CommandForm, Number, Ref, about
from campaigns.core.models import Seat
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.core.words import counted, listed
from characters.party.commands import require_control
from characters.party.models import Character
from characters.reforged import game
from characters.reforged.group.models import Group
from characters.reforged.loops.models import Asset, Loop, ResourcePool
from characters.reforged.loops.rules import MAX_LEVEL
from characters.reforged.marks.models import Mark

from . import rules
from .facts import ActionChoice
from .models import OPEN, Action

OpenActionForm = about(action=Ref(Action, OPEN))


def group_last(loop: Loop) -> int:
    return Loop.Kind.values.index(loop.kind)


def loops_of(character: Character, loops: Iterable[Loop]) -> list[Loop]:
    """D10: their own two, and the Group's."""
    return sorted((x for x in loops if x.holder_id == character.pk or x.is_group), key=group_last)


def by_field(loops: Iterable[Loop], assets: Iterable[Asset]) -> dict[str, ResourcePool]:
    """The Resource Pools with something left, under the names that forms know them by."""
    pools: dict[str, ResourcePool] = {loop.kind: loop for loop in loops}
    pools |= {f"pool_{asset.key}": asset for asset in assets}
    return {name: pool for name, pool in pools.items() if pool.left}


def pools_of(seat: Seat, character: Character) -> dict[str, ResourcePool]:
    return by_field(loops_of(character, Loop.visible_to(seat)), Asset.visible_to(seat))


@command("Accept Failure", OpenActionForm, game.playing)
def action_accept_failure(ctx: Context, *, action: Action) -> None:
    require_control(ctx.seat, action.character)
    _fail(ctx, action)


@command("Push Through", OpenActionForm, game.playing)
def action_push_through(ctx: Context, *, action: Action) -> None:
    require_control(ctx.seat, action.character)
    attempt = action.attempt
    pushed = rules.Attempt(1, attempt.cost, 0)  # What a GM's override gives: it takes every Cut.
    if not attempt.failed:
        raise Refused("Only a failed roll can be pushed through.")
    with ctx.overridable(action.readers):
        pushed = rules.push_through(attempt)
    store(action, pushed)
    _tell(ctx, action, f"push through for {counted(attempt.cuts - pushed.cuts, 'Cut')}")


class PayForm(CommandForm):
    submit = "Pay"

    action = Ref(Action, OPEN)

    def prepare(self) -> None:
        action = self.subject("action")
        self.pools = pools_of(self.seat, action.character) if action else {}
        for name, pool in self.pools.items():
            label = f"{pool.pool_name} ({pool.left} left)"
            self.fields[name] = Number(label, 0, MAX_LEVEL, required=False)

    @property
    def intro(self) -> str:  # type: ignore[override]
        action = self.subject("action")
        due = f"{action.attempt.shortfall} to pay" if action else "Pay"
        rest = " What you leave unpaid becomes a Mark." if _in_part(self.seat) else ""
        return f"{due}, from any pools that fit the scene.{rest}"

    def arguments(self) -> dict[str, Any]:
        paying = {pool: n for name, pool in self.pools.items() if (n := self.cleaned_data[name])}
        return {"action": self.cleaned_data["action"], "paying": paying}


def _in_part(seat: Seat) -> bool:
    return Group.visible_to(seat).get().part_payment


@command("Pay the Cost", PayForm, game.playing)
def action_pay(ctx: Context, *, action: Action, paying: Mapping[ResourcePool, int]) -> None:
    require_control(ctx.seat, action.character)
    payments = [rules.Payment(pool.pool_name, pool.left, n) for pool, n in paying.items()]
    rest = rules.unpaid(action.attempt, payments, in_part=_in_part(ctx.seat))
    for pool, amount in paying.items():
        pool.spend(amount)
    action.outcome = Action.Outcome.PAID
    action.save()
    _tell(ctx, action, "pay " + listed(f"{each.gives} {each.source}" for each in payments))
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
