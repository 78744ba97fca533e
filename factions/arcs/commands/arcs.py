from typing import Any

from django.db.models import Q

from campaigns.core.context import Context
from campaigns.core.editing import edit, put_away
from campaigns.core.forms import Chips, CommandForm, EditForm, Line, Number, Prose, Ref, about
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from characters.rolldown import game
from characters.rolldown.advancement import facts, ledger
from characters.rolldown.advancement.models import Arc
from characters.rolldown.advancement.rules import ARC_PRICE, VERDICT_REWARDS, Stage
from factions.arcs import progress, rules
from factions.arcs.models import IN_HAND, UNDER_WAY
from factions.briefing.review import rework_all
from factions.roster.facts import FactionGiven
from factions.roster.forms import FactionForm, Switch
from factions.roster.models import Faction
from factions.turns.models import Scheme

OF_A_FACTION = Q(pursuit__isnull=False)
TO_COME = Q(step__done=False, step__arc__archived=False)


def portent_field() -> Prose:
    example = "The harbour master has a new coat."
    return Prose("What the players notice when it is done", 500, example, required=False)


class StepFields(CommandForm):
    step = Line("Next step", 80, "Bribe the harbour master")
    portent = portent_field()


class StageFields(StepFields):
    stage = Chips(
        label="It is",
        choices=[("middle", "Another step"), ("climax", "The climax"), ("resolution", "The last")],
        coerce=Stage,
        initial="middle",
        required=False,
        empty_value=Stage.MIDDLE,
        help_text="After the last step, you say whether the arc succeeded.",
    )


class ArcForm(FactionForm, StepFields):
    submit = "Begin the arc"
    field_order = ["title"]

    title = Line("Arc", 80, "Own the harbour")
    pay = Switch(f"Pay {ARC_PRICE} XP for it", help_text="Abandoning it then gives them back.")

    def prepare(self) -> None:
        if self.owner and self.owner.actor.arcs.exists():
            self.initial["pay"] = self.owner.actor.xp >= ARC_PRICE
        else:
            del self.fields["pay"]  # R33: the first is free.


@command("New arc", ArcForm, game.gm)
def faction_arc_add(
    ctx: Context, *, faction: Faction, title: str, step: str, portent: str, pay: bool = False
) -> Arc:
    paid = ledger.charge(ctx, faction.actor, ARC_PRICE, f"Began “{title}”") if pay else 0
    ctx.announce(facts.ArcBegun(faction.name, title, -paid), faction.insiders)
    return progress.write_arc(faction, title, [(step, portent)], paid=paid == ARC_PRICE)


class ArcEditForm(EditForm):
    removal = "faction_arc_remove"

    arc = Ref(Arc, OF_A_FACTION)
    title = Line("Arc", 80)


@command("Change a faction's arc", ArcEditForm, game.gm)
def faction_arc_edit(ctx: Context, *, arc: Arc, changes: dict[str, Any]) -> None:
    edit(ctx, arc, changes)


@command("Drop a faction's arc", about(arc=Ref(Arc, OF_A_FACTION)), game.gm)
def faction_arc_remove(ctx: Context, *, arc: Arc) -> None:
    put_away(ctx, arc)


class VerdictForm(CommandForm):
    submit = "End the arc"

    arc = Ref(Arc, OF_A_FACTION & UNDER_WAY)
    verdict = Chips()

    def prepare(self) -> None:
        arc = self.subject("arc")
        self.intro = f"{arc.actor}: “{arc}”." if arc else ""
        choices = [(state, f"{state.title()} · {xp} XP") for state, xp in _rewards(arc).items()]
        self.fields["verdict"] = Chips(label="It has", choices=choices, initial="succeeded")


def _rewards(arc: Arc | None) -> dict[str, int]:
    """R60."""
    return {
        Arc.State.SUCCEEDED.value: VERDICT_REWARDS[True],
        Arc.State.FAILED.value: VERDICT_REWARDS[False],
        Arc.State.ABANDONED.value: rules.ABANDONED_REWARD if arc and arc.pursuit.paid else 0,
    }


@command("End a faction's arc", VerdictForm, game.gm)
def faction_arc_judge(ctx: Context, *, arc: Arc, verdict: str) -> None:
    arc.state = verdict
    arc.save()
    if reward := _rewards(arc)[verdict]:
        ledger.enter(ctx, arc.actor, reward, f"“{arc}” {verdict}")
    told = str(arc.actor), arc.title, reward
    if verdict == Arc.State.ABANDONED:
        ctx.announce(facts.ArcAbandoned(*told), arc.readers)
    else:
        ctx.announce(facts.ArcJudged(*told, verdict == Arc.State.SUCCEEDED), arc.readers)
    rework_all(ctx)


class StepForm(StageFields):
    submit = "Add the step"

    arc = Ref(Arc, OF_A_FACTION & UNDER_WAY)

    def prepare(self) -> None:
        if arc := self.subject("arc"):
            last = arc.steps.filter(archived=False).last()
            self.intro = f"{arc.actor}: “{arc}”" + (f", after “{last}”." if last else ".")


@command("Write an arc's next step", StepForm, game.gm)
def faction_step_add(ctx: Context, *, arc: Arc, step: str, portent: str, stage: Stage) -> None:
    progress.write_step(ctx, arc, step, portent, stage)
    ctx.announce(FactionGiven(str(arc.actor), f"a step: {step}"), arc.readers)
    rework_all(ctx)  # The briefing asks for steps, and an answer should not overtake it.


class SchemeEditForm(EditForm, StageFields):
    removal = "faction_step_remove"
    field_order = ["scheme"]

    scheme = Ref(Scheme, TO_COME)
    step = Line("Step", 80)
    reserved = Switch("Kept for the players: no turn works on it")

    def prepare(self) -> None:
        if scheme := self.subject("scheme"):
            self.initial.update(step=str(scheme), stage=scheme.step.stage)
            if scheme.step.stage == Stage.OPENING:
                del self.fields["stage"]


@command("Change an arc's step", SchemeEditForm, game.gm)
def faction_step_edit(ctx: Context, *, scheme: Scheme, changes: dict[str, Any]) -> None:
    columns = {"step": "text", "stage": "stage"}
    edit(
        ctx, scheme.step, {columns[name]: changes.pop(name) for name in columns if name in changes}
    )
    edit(ctx, scheme, changes)


@command("Drop an arc's step", about(scheme=Ref(Scheme, TO_COME)), game.gm)
def faction_step_remove(ctx: Context, *, scheme: Scheme) -> None:
    scheme.clock.archive()
    scheme.archive()
    put_away(ctx, scheme.step)


@command("Complete an arc's step", about(scheme=Ref(Scheme, IN_HAND)), game.gm)
def faction_step_finish(ctx: Context, *, scheme: Scheme) -> None:
    if scheme.step != progress.step_in_hand(scheme.step.arc):
        raise Refused("An arc's steps are taken in order, and an earlier one is not done.")
    progress.finish_step(ctx, scheme.step)


class AwardForm(FactionForm):
    submit = "Award it"

    amount = Number("XP", -99, 99, initial=1, help_text="Below 0 takes some away.")
    reason = Line("What for?", 200, "The party spoke up for it at court")


@command("Award a faction XP", AwardForm, game.gm)
def faction_xp_award(ctx: Context, *, faction: Faction, amount: int, reason: str) -> None:
    if not amount:
        raise Refused("Choose an amount other than 0.")
    if -amount > faction.actor.xp:
        raise Refused(f"{faction} has only {faction.actor.xp} XP to lose.")
    progress.award_xp(ctx, faction, amount, reason)
