from typing import Any

import msgspec
from django.db.models import Q

from campaigns.core.context import Context, subscribe
from campaigns.core.editing import edit
from campaigns.core.facts import CampaignFounded
from campaigns.core.forms import CommandForm, EditForm, Line, Number, Pick, Ref
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from characters.party.commands import require_control
from characters.party.models import Character
from characters.reforged import game
from characters.reforged.acts.models import current_act
from characters.reforged.group.models import Group
from characters.reforged.loops.models import Loop
from characters.reforged.loops.rules import MAX_LEVEL
from characters.reforged.traces.models import Trace
from dice import actions as action_dice

from . import rules
from .choices import store
from .facts import ActionRolled
from .models import OPEN, Action, Stakes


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
        act=current_act(ctx.seat),
        loop=loop,
        trace=trace,
        intent=intent,
        risk=stakes.risk,
        cost=stakes.cost,
        dice=msgspec.to_builtins(dice),
    )
    cuts = character.reforged_sheet.cuts + action_dice.cuts(dice)
    store(action, rules.Attempt(action_dice.total(dice), stakes.cost, cuts))
    phrase = trace.phrase if trace else ""
    fact = ActionRolled(character.name, loop.name, phrase, intent, stakes.risk, stakes.cost, dice)
    ctx.announce(fact, character.audience)
    return action
