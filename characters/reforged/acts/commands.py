from collections.abc import Mapping
from typing import Any

from django import forms
from django.db.models import Q

from campaigns.core.context import Context
from campaigns.core.editing import edit
from campaigns.core.forms import CommandForm, EditForm, Line, Number, Ref
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.core.visibility import EVERYONE
from campaigns.core.words import listed
from characters.reforged import game
from characters.reforged.actions.choices import settle
from characters.reforged.actions.models import OPEN, Action
from characters.reforged.loops.models import Sheet
from characters.reforged.loops.rules import KEEPING_PRICE
from characters.reforged.traces.models import Trace

from .ending import Ending, Keeping, cuts_to_scars, heal
from .facts import ActBegan, ActEnded, CutsHealed
from .models import Act, current_act, latest_act

DECREE = "decree"


class ActBeginForm(CommandForm):
    intro = "The Act lasts until its Goal is won, lost or overtaken. Everyone starts with no Cuts."
    submit = "Begin the Act"

    goal = Line("The Group's Goal", 200, "Get the witness across the river by dawn")
    reactive = forms.BooleanField(label="Reactive: the City has forced it", required=False)


@command("Begin an Act", ActBeginForm, game.gm)
def act_begin(ctx: Context, *, goal: str, reactive: bool = False) -> Act:
    last = latest_act(ctx.seat)
    if last and not last.ended_at:
        raise Refused(f"End {last} first: Acts and Downtimes take turns.")
    # ACT-2. Only a prologue, or a roll allowed during Downtime, can have left any.
    for sheet in Sheet.visible_to(ctx.seat).filter(cuts__gt=0):
        ctx.announce(CutsHealed(cuts_to_scars(sheet)), sheet.readers)
        heal(sheet)
    act = Act.objects.create(number=last.number + 1 if last else 1, goal=goal, reactive=reactive)
    ctx.announce(ActBegan(act.key, reactive, act.number, goal), EVERYONE)
    return act


class GoalForm(EditForm):
    act = Ref(Act, Q(ended_at=None))
    goal = Line("The Group's Goal", 200, help_text="Something that can clearly be won or lost.")


@command("Restate the Goal", GoalForm, game.playing)
def act_edit(ctx: Context, *, act: Act, changes: dict[str, Any]) -> None:
    edit(ctx, act, changes)


class ActEndForm(CommandForm):
    intro = "End it once the Goal is settled, one way or another. Downtime follows."
    submit = "End the Act"
    preview = "reforged/previews/act_end.html"

    outcome = Line("How did it end?", 200, "She got across. Her shadow did not.", required=False)

    def prepare(self) -> None:
        sheets = Sheet.visible_to(self.seat).filter(character__archived=False)
        self.payers = {sheet.character.key: sheet for sheet in sheets.select_related("character")}
        self.traces = Trace.visible_to(self.seat).filter(permanent=False).select_related("keeper")
        fates = [("", "Let it fade"), (DECREE, "Keep it, by decree")]
        fates += [(key, f"{sheet} pays Scars to keep it") for key, sheet in self.payers.items()]
        for trace in self.traces:
            self.fields[f"keep_{trace.key}"] = forms.ChoiceField(
                label=str(trace),
                choices=fates,
                required=False,
                initial=trace.keeper.key if trace.keeper else "",
                help_text=f"{trace.keeper} asks to keep it." if trace.keeper else "",
            )
        if self.traces:
            self.fields["price"] = Number(
                "Scars for each Trace kept", 0, 99, initial=KEEPING_PRICE, required=False
            )

    def kept(self) -> dict[Trace, Keeping]:
        price = self.cleaned_data.get("price")
        return {
            trace: Keeping(self.payers.get(fate), KEEPING_PRICE if price is None else price)
            for trace in self.traces
            if (fate := self.cleaned_data.get(f"keep_{trace.key}"))
        }

    def ending(self) -> Ending:
        return Ending(self.seat, self.kept())

    def obstacle(self) -> str:
        try:
            _check_nothing_waits(list(Action.visible_to(self.seat).filter(OPEN)))
            self.ending().check()
        except Refused as refusal:
            return str(refusal)
        return ""

    def arguments(self) -> dict[str, Any]:
        return {"outcome": self.cleaned_data["outcome"], "kept": self.kept()}


def _check_nothing_waits(actions: list[Action]) -> None:
    if actions:
        names = listed(action.character.name for action in actions)
        raise Refused(
            f"A roll still waits for a choice from {names}. "
            "Ending now accepts a failure, and Marks a shortfall."
        )


@command("End the Act", ActEndForm, game.gm)
def act_end(ctx: Context, *, outcome: str = "", kept: Mapping[Trace, Keeping] | None = None) -> Act:
    act = current_act(ctx.seat)
    if act is None:
        raise Refused("No Act is under way.")
    waiting = list(Action.visible_to(ctx.seat).filter(OPEN))
    with ctx.overridable(EVERYONE):
        _check_nothing_waits(waiting)
    for action in waiting:
        settle(ctx, action)
    ending = Ending(ctx.seat, kept or {})
    with ctx.overridable(EVERYONE):
        ending.check()
    changes = tuple(ending.lines())
    ending.apply()
    act.ended_at, act.outcome = ctx.now, outcome
    act.save()
    ctx.announce(ActEnded(act.key, act.number, outcome, changes), EVERYONE)
    return act
