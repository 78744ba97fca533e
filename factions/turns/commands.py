from typing import Any

from django.db.models import Q

from campaigns.core.context import Context, subscribe
from campaigns.core.editing import edit, put_away
from campaigns.core.facts import CampaignFounded
from campaigns.core.forms import CommandForm, EditForm, Line, Prose, Ref, about
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.core.visibility import GM
from characters.rolldown import game
from characters.rolldown.advancement.models import Arc
from characters.rolldown.sheet.forms import Dice
from characters.rolldown.sheet.models import Actor
from factions.arcs.progress import write_arc, write_step
from factions.holdings.rules import Sort
from factions.holdings.upkeep import hold
from factions.roster.commands import found
from factions.roster.facts import FactionGiven
from factions.roster.models import Faction

from .models import Leader, Scheme

MOST_LEADERS = 5

OF_A_FACTION = Q(actor__record__kind=Faction._meta.label_lower)


class StepFields(CommandForm):
    step = Line("Next step", 80, "Bribe the harbour master")
    portent = Prose(
        "What the players notice when it is done",
        500,
        "The harbour master has a new coat.",
        required=False,
    )


class FactionForm(StepFields):
    submit = "Add the faction"
    headings = {"arc": "What it wants", "people": "What it has"}
    field_order = ["name", "leader", "arc", "step", "portent"]

    name = Line("Name", 80, "The Salt Company", half=True)
    leader = Line("Leader", 80, "Factor Ives", half=True)
    arc = Line("Arc", 80, "Own the harbour")
    people = Line("Its people", 60, half=True, initial="Followers")
    people_dice = Dice("Their dice", "3d6")
    means = Line("Its means", 60, half=True, initial="Coffers")
    means_dice = Dice("Their dice", "2d6")
    sway = Line("Its influence", 60, half=True, initial="Contacts")
    sway_dice = Dice("Their dice", "1d8")


@command("New faction", FactionForm, game.gm)
def faction_add(
    ctx: Context, *, name: str, leader: str, arc: str, step: str, portent: str, **resources: Any
) -> Faction:
    faction = found(ctx, name)
    faction.leaders.create(name=leader)
    Actor.objects.create(record=faction)
    for each, sort in {
        "people": Sort.PERSONNEL,
        "means": Sort.ASSET,
        "sway": Sort.INFLUENCE,
    }.items():
        hold(faction, resources[each], sort, resources[f"{each}_dice"])
    write_arc(faction, arc, [(step, portent)])
    return faction


@subscribe(CampaignFounded, game.KEY)
def start_with_a_faction(ctx: Context, fact: CampaignFounded) -> None:
    if fact.starter_world:
        faction = faction_add(
            ctx,
            name="The Tollkeepers",
            leader="Warden Brannock",
            arc="Own every road into town",
            step="Buy the debts of the bridge ferrymen",
            portent="The ferries stand idle, and a new gate is going up on the bridge.",
            people="Road wardens",
            people_dice=(3, 6),
            means="Toll chest",
            means_dice=(2, 6),
            sway="Friends at court",
            sway_dice=(1, 8),
        )
        write_step(
            ctx,
            faction.actor.arcs.get(),
            "Stage a robbery on the last free road",
            "A merchant staggers in from the old road, robbed by oddly well-shod bandits.",
        )


class FactionEditForm(EditForm):
    removal = "faction_remove"

    faction = Ref(Faction)
    name = Line("Name", 80)


@command("Change a faction", FactionEditForm, game.gm)
def faction_edit(ctx: Context, *, faction: Faction, changes: dict[str, Any]) -> None:
    edit(ctx, faction, changes)


@command("Put a faction away", about(faction=Faction), game.gm)
def faction_remove(ctx: Context, *, faction: Faction) -> None:
    put_away(ctx, faction)


class LeaderForm(CommandForm):
    intro = "Each leader takes one action a turn."
    submit = "Add the leader"

    faction = Ref(Faction)
    name = Line("Name", 80, "Captain Orrin")


@command("New leader", LeaderForm, game.gm)
def leader_add(ctx: Context, *, faction: Faction, name: str) -> None:
    if faction.leaders.filter(archived=False).count() >= MOST_LEADERS:
        raise Refused(f"A faction has {MOST_LEADERS} leaders at most.")
    faction.leaders.create(name=name)
    ctx.announce(FactionGiven(faction.name, f"a leader: {name}"), GM)


class LeaderEditForm(EditForm):
    removal = "leader_remove"

    leader = Ref(Leader)
    name = Line("Name", 80)


@command("Change a leader", LeaderEditForm, game.gm)
def leader_edit(ctx: Context, *, leader: Leader, changes: dict[str, Any]) -> None:
    edit(ctx, leader, changes)


@command("Put a leader away", about(leader=Leader), game.gm)
def leader_remove(ctx: Context, *, leader: Leader) -> None:
    put_away(ctx, leader)


class ArcForm(StepFields):
    submit = "Begin the arc"
    field_order = ["title"]

    faction = Ref(Faction)
    title = Line("Arc", 80, "Own the harbour")


@command("New arc", ArcForm, game.gm)
def faction_arc_add(ctx: Context, *, faction: Faction, title: str, step: str, portent: str) -> None:
    write_arc(faction, title, [(step, portent)])
    ctx.announce(FactionGiven(faction.name, f"an arc: {title}"), GM)


class ArcStepForm(StepFields):
    submit = "Add the step"

    arc = Ref(Arc, OF_A_FACTION)


@command("Write an arc's next step", ArcStepForm, game.gm)
def faction_step_add(ctx: Context, *, arc: Arc, step: str, portent: str) -> None:
    write_step(ctx, arc, step, portent)
    ctx.announce(FactionGiven(str(arc.actor), f"a step: {step}"), GM)


class SchemeEditForm(EditForm, StepFields):
    removal = "faction_step_remove"
    field_order = ["scheme"]

    scheme = Ref(Scheme, Q(step__done=False))
    step = Line("Step", 80)

    def prepare(self) -> None:
        self.initial["step"] = str(self.subject("scheme") or "")


@command("Change an arc's step", SchemeEditForm, game.gm)
def faction_step_edit(ctx: Context, *, scheme: Scheme, changes: dict[str, Any]) -> None:
    if text := changes.pop("step", ""):
        edit(ctx, scheme.step, {"text": text})
    edit(ctx, scheme, changes)


@command("Drop an arc's step", about(scheme=Scheme), game.gm)
def faction_step_remove(ctx: Context, *, scheme: Scheme) -> None:
    scheme.clock.archive()
    scheme.archive()
    put_away(ctx, scheme.step)


class FactionArcEditForm(EditForm):
    removal = "faction_arc_remove"

    arc = Ref(Arc, OF_A_FACTION)
    title = Line("Arc", 80)


@command("Change a faction's arc", FactionArcEditForm, game.gm)
def faction_arc_edit(ctx: Context, *, arc: Arc, changes: dict[str, Any]) -> None:
    edit(ctx, arc, changes)


@command("Drop a faction's arc", about(arc=Ref(Arc, OF_A_FACTION)), game.gm)
def faction_arc_remove(ctx: Context, *, arc: Arc) -> None:
    put_away(ctx, arc)
