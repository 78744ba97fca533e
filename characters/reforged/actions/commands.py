from typing import Any

import msgspec
from django.db.models import Q

from campaigns.core.context import Context, subscribe
from campaigns.core.editing import edit
from campaigns.core.facts import CampaignFounded
from campaigns.core.forms import CommandForm, EditForm, Line, Number, Pick, Ref, about
from campaigns.core.models import Seat
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.core.words import counted
from characters.party.commands import require_control
from characters.party.models import Character
from characters.reforged import game
from characters.reforged.group.models import Group
from characters.reforged.loops.models import Loop
from characters.reforged.loops.rules import MAX_LEVEL
from characters.reforged.marks.models import Mark
from characters.reforged.traces.models import Trace
from dice import actions as action_dice

from . import rules
from .facts import ActionChoice, ActionRolled
from .models import Action, Stakes

OPEN = Q(outcome=Action.Outcome.OPEN)
OpenActionForm = about(action=Ref(Action, OPEN))


def within_reach(character: Character | None) -> Q:
    """A character's own Loops or Traces, and the Group's (D10)."""
    return Q(holder=character) | Q(holder__kind=Group._meta.label_lower)


@subscribe(CampaignFounded, game.KEY)
def set_default_stakes(ctx: Context, fact: CampaignFounded) -> None:
    Stakes.objects.create()


class StakesForm(EditForm):
    intro = "Every Action uses these until you change them."

    stakes = Ref(Stakes)
    risk = Number("Risk", 1, MAX_LEVEL, help_text="How many of the dice are Risk dice.")
    cost = Number("Cost", 1, MAX_LEVEL, help_text="Successes needed to get away clean.")


@command("Set Risk and Cost", StakesForm, game.gm)
def stakes_set(ctx: Context, *, stakes: Stakes, changes: dict[str, Any]) -> None:
    edit(ctx, stakes, changes)


class ActionForm(CommandForm):
    submit = "Roll"

    character = Ref(Character)
    intent = Line("What do you do?", 200, "Slip past the night porter", required=False)
    loop = Pick(Loop, label="Dice", describe=lambda loop: f"{loop} · {loop.dice}d6")
    trace = Pick(Trace, empty_label="None", initial="", describe=lambda t: f"{t.role}: {t.phrase}")

    def prepare(self) -> None:
        for name in ("loop", "trace"):
            self.narrow(name, within_reach(self.subject("character")))


@command("Take an Action", ActionForm, game.playing, undoable=False)
def action_roll(
    ctx: Context, *, character: Character, intent: str, loop: Loop, trace: Trace | None
) -> Action:
    require_control(ctx.seat, character)
    if character.actions.filter(OPEN).exists():
        raise Refused(f"{character} still has a choice to make about the last Action.")
    stakes = Stakes.visible_to(ctx.seat).get()
    invoked: action_dice.Trace | None = None
    if trace:
        invoked = "positive" if trace.positive else "negative"
    dice = action_dice.throw(action_dice.assemble(loop.dice, stakes.risk, invoked), ctx.rng)
    action = Action(
        character=character,
        loop=loop,
        trace=trace,
        intent=intent,
        risk=stakes.risk,
        cost=stakes.cost,
        dice=msgspec.to_builtins(dice),
    )
    cuts = character.reforged_sheet.cuts + action_dice.cuts(dice)
    _store(action, rules.Attempt(action_dice.total(dice), stakes.cost, cuts))
    phrase = trace.phrase if trace else ""
    fact = ActionRolled(character.name, loop.name, phrase, intent, stakes.risk, stakes.cost, dice)
    ctx.announce(fact, character.audience)
    return action


@command("Accept Failure", OpenActionForm, game.playing)
def action_accept_failure(ctx: Context, *, action: Action) -> None:
    require_control(ctx.seat, action.character)
    action.outcome = Action.Outcome.FAILED
    _store(action, rules.accept_failure(action.attempt))
    _tell(ctx, action, "accept failure and gain a Cut. Consequences follow.")


@command("Push Through", OpenActionForm, game.playing)
def action_push_through(ctx: Context, *, action: Action) -> None:
    require_control(ctx.seat, action.character)
    price = action.attempt.push_price
    _store(action, rules.push_through(action.attempt))
    _tell(ctx, action, f"push through for {counted(price, 'Cut')}")


def sources(seat: Seat, character: Character) -> list[Loop]:
    return sorted(Loop.visible_to(seat).filter(within_reach(character)), key=group_last)


def group_last(loop: Loop) -> int:
    return Loop.Kind.values.index(loop.kind)


class PayForm(CommandForm):
    submit = "Pay"

    action = Ref(Action, OPEN)

    def prepare(self) -> None:
        if action := self.subject("action"):
            for loop in sources(self.seat, action.character):
                label = f"{loop.source_name} ({loop.source} left)"
                self.fields[loop.kind] = Number(label, 0, MAX_LEVEL, initial=0, required=False)


@command("Pay the Cost", PayForm, game.playing)
def action_pay(ctx: Context, *, action: Action, **amounts: int | None) -> None:
    require_control(ctx.seat, action.character)
    paying = {loop: n for loop in sources(ctx.seat, action.character) if (n := amounts[loop.kind])}
    payments = [rules.Payment(loop.source_name, loop.source, n) for loop, n in paying.items()]
    rules.check_payment(action.attempt, payments)
    for loop, amount in paying.items():
        loop.source -= amount
        loop.save()
    action.outcome = Action.Outcome.PAID
    action.save()
    _tell(ctx, action, "pay " + " and ".join(f"{p.gives} {p.source}" for p in payments))


@command("Take a Mark", OpenActionForm, game.playing)
def action_take_mark(ctx: Context, *, action: Action) -> Mark:
    require_control(ctx.seat, action.character)
    severity = rules.owed(action.attempt)
    action.outcome = Action.Outcome.MARKED
    action.save()
    _tell(ctx, action, f"take a Mark of Severity {severity}")
    return Mark.objects.create(character=action.character, action=action, severity=severity)


def _store(action: Action, attempt: rules.Attempt) -> None:
    action.total = attempt.total
    if not attempt.failed and not attempt.shortfall:
        action.outcome = Action.Outcome.SUCCEEDED
    action.save()
    sheet = action.character.reforged_sheet
    if sheet.cuts != attempt.cuts:
        sheet.cuts = attempt.cuts
        sheet.save()


def _tell(ctx: Context, action: Action, choice: str) -> None:
    ctx.announce(ActionChoice(action.character.name, choice), action.readers)
