"""A character's arcs (XP-2). The prices are in `rules`."""

from typing import Any

from django import forms
from django.db.models import Q

from campaigns.core.context import Context
from campaigns.core.editing import edit
from campaigns.core.forms import Chips, CommandForm, EditForm, Line, Ref, about
from campaigns.core.runner import command
from characters.party.commands import require_control
from characters.party.models import Character
from characters.rolldown import game
from characters.rolldown.advancement import facts, ledger, rules
from characters.rolldown.advancement.models import UNSPENT, Arc, ArcStep
from characters.rolldown.advancement.rules import Stage
from characters.rolldown.compendium.models import ArcPattern
from characters.rolldown.sheet.commands import relate
from characters.rolldown.sheet.forms import SheetForm
from characters.rolldown.sheet.models import Actor

CHARACTER = Character._meta.label_lower
PERSONAL = Q(actor__record__kind=CHARACTER, actor__record__archived=False)
OPEN = PERSONAL & Q(state=Arc.State.OPEN)
TOLD = PERSONAL & Q(state=Arc.State.TOLD)
IN_HAND = Q(done=False, arc__state=Arc.State.OPEN, arc__actor__record__kind=CHARACTER)


def _price(actor: Actor) -> int:
    """R33: the first arc is free."""
    return rules.ARC_PRICE if actor.arcs.exists() else 0


class ArcForm(SheetForm):
    template_name = "rolldown/forms/arc.html"

    title = Line("Theme", 80, "Clear my father's name")
    opening = Line("Opening step", 80, "Find the clerk who kept the ledgers")
    climax = Line(
        "Expected climax",
        80,
        "Lay the proof before the magistrate",
        help_text="A guess. The story may take it somewhere else.",
    )

    def prepare(self) -> None:
        self.patterns = ArcPattern.visible_to(self.seat)
        if (title := self.initial.get("title")) and (pattern := ArcPattern.named(self.seat, title)):
            self.initial.update(pattern.values())
        price = _price(self.owner) if self.owner else 0
        self.submit = f"Begin it for {price} XP" if price else "Begin it: the first is free"


@command("Begin an arc", ArcForm, game.playing)
def arc_begin(ctx: Context, *, actor: Actor, title: str, opening: str, climax: str) -> Arc:
    require_control(ctx.seat, actor.record)
    price = _price(actor)
    paid = price and ledger.charge(ctx, actor, price, f"Began “{title}”")
    arc = actor.arcs.create(title=title, climax=climax)
    arc.steps.create(text=opening, stage=Stage.OPENING)
    ctx.announce(facts.ArcBegun(str(actor), title, -paid), actor.audience)
    return arc


class AdvanceForm(CommandForm):
    submit = "Complete the step"

    # The step and not its arc, so that a form left open cannot complete the next one.
    step = Ref(ArcStep, IN_HAND)
    stage = Chips()
    text = Line("In a line", 80, "Win over the gatekeeper")

    def prepare(self) -> None:
        step = self.subject("step")
        stages = rules.FOLLOWS[Stage(step.stage)] if step else ()
        if step:
            self.intro = f"“{step}” is done, and earns {rules.STEP_REWARD} XP."
        if not stages:
            del self.fields["stage"], self.fields["text"]
            return
        labels = {
            Stage.MIDDLE: "Another step",
            Stage.CLIMAX: "The climax",
            Stage.RESOLUTION: "The resolution",
        }
        choices = [(s.value, f"{labels[s]} · {rules.STEP_PRICES[s]} XP") for s in stages]
        self.fields["stage"] = Chips(
            label="What comes next?", choices=choices, coerce=Stage, initial=stages[0]
        )
        text = self.fields["text"]
        if example := getattr(ArcPattern.named(self.seat, step.arc.title), stages[0], ""):
            text.widget.attrs["placeholder"] = example
        if Stage.CLIMAX in stages:
            text.required = self["stage"].value() != Stage.CLIMAX and self.is_bound
            text.help_text = f"For the climax, leave it empty to keep “{step.arc.climax}”."


@command("Complete a step", AdvanceForm, game.playing)
def arc_advance(ctx: Context, *, step: ArcStep, stage: Stage | None = None, text: str = "") -> None:
    arc, actor = step.arc, step.arc.actor
    require_control(ctx.seat, actor.record)
    step.done = True
    step.save()
    ledger.enter(ctx, actor, rules.STEP_REWARD, f"Completed “{step}”")
    price = rules.STEP_PRICES[stage] if stage else 0
    if stage is None:
        arc.state = Arc.State.TOLD
    else:
        if stage == Stage.CLIMAX:
            arc.climax = text = text or arc.climax
        arc.steps.create(text=text, stage=stage)
    arc.save()
    if price:
        ledger.charge(ctx, actor, price, f"Set out to “{text}”")
    gained = rules.STEP_REWARD - price
    ctx.announce(facts.ArcAdvanced(str(actor), arc.title, gained, step.text, text), actor.audience)


class VerdictForm(CommandForm):
    arc = Ref(Arc, TOLD)
    succeeded = forms.BooleanField(required=False)


@command("Judge an arc", VerdictForm, game.gm)
def arc_judge(ctx: Context, *, arc: Arc, succeeded: bool) -> None:
    arc.state = Arc.State.SUCCEEDED if succeeded else Arc.State.FAILED
    arc.save()
    reward = rules.VERDICT_REWARDS[succeeded]
    ledger.enter(ctx, arc.actor, reward, f"“{arc}” {arc.state}")
    ctx.announce(facts.ArcJudged(str(arc.actor), arc.title, reward, succeeded), arc.readers)


class ArcEditForm(EditForm):
    arc = Ref(Arc, OPEN)
    title = Line("Theme", 80)
    step = Line("The step in hand", 80)
    climax = Line("Expected climax", 80)


@command("Change an arc", ArcEditForm, game.playing)
def arc_edit(ctx: Context, *, arc: Arc, changes: dict[str, Any]) -> None:
    require_control(ctx.seat, arc.actor.record)
    name = f"{arc.actor}'s arc"
    if "step" in changes and arc.step:
        edit(ctx, arc.step, {"text": changes.pop("step")}, name=name)
    edit(ctx, arc, changes, name=name)


@command("Abandon an arc", about(arc=Ref(Arc, OPEN)), game.playing)
def arc_abandon(ctx: Context, *, arc: Arc) -> None:
    require_control(ctx.seat, arc.actor.record)
    arc.state = Arc.State.ABANDONED
    arc.save()
    ctx.announce(facts.ArcAbandoned(str(arc.actor), arc.title, 0), arc.readers)


class BondForm(CommandForm):
    intro = "A completed arc opens one thing: a new relationship at 1d4, or a capstone advance."
    submit = "Add the relationship"

    arc = Ref(Arc, PERSONAL & UNSPENT)
    name = Line("With whom?", 60, "The magistrate")


@command("A relationship from an arc", BondForm, game.playing)
def arc_bond(ctx: Context, *, arc: Arc, name: str) -> None:
    """R35."""
    require_control(ctx.seat, arc.actor.record)
    relate(ctx, arc.actor, name)
    arc.opened = name
    arc.save()
    ctx.announce(facts.ArcBonded(str(arc.actor), arc.title, 0, name), arc.readers)
