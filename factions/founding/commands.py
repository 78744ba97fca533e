"""Making a faction: from a template in under a minute, or from nothing."""

from dataclasses import replace
from functools import partial
from typing import Any

from django.db.models import Q

from campaigns.core import permissions
from campaigns.core.context import Context, subscribe
from campaigns.core.editing import edit
from campaigns.core.facts import CampaignFounded
from campaigns.core.forms import CommandForm, EditForm, Line, Prose, Ref
from campaigns.core.models import Seat
from campaigns.core.runner import command
from characters.rolldown import game
from characters.rolldown.compendium.forms import PickEntry
from characters.rolldown.sheet.forms import Dice
from characters.rolldown.sheet.rules import written
from factions.arcs.commands.arcs import StepFields
from factions.holdings.rules import Sort
from factions.roster.forms import OtherFaction
from factions.roster.models import Faction
from factions.ties.models import Tie
from factions.ties.relating import LONGEST_NAME, answer, tie_to
from factions.ties.rules import Stance

from .building import establish, establish_all, named, require_unused
from .models import FactionTemplate, TemplateLeader
from .rules import LONGEST_REPUTATION, Beat, Blueprint, Chief, Means
from .shipped.kinds import COMMON

LED = Q(pk__in=TemplateLeader.objects.values("entry"))


def _blueprint(seat: Seat, name: str) -> Blueprint | None:
    template = FactionTemplate.named(seat, name)
    return template.blueprint if template else None


def _set_against(faction: Faction, rival: Faction) -> None:
    tie = faction.ties.filter(other=rival).first() or tie_to(faction, rival, Stance.TENSE, (1, 4))
    tie.rival = True
    tie.save()
    answer(tie)


class RivalField(CommandForm):
    rival = OtherFaction(
        "Who is its rival?",
        "Nobody yet",
        help_text="Rivals fight when they have no arc to work on.",
    )


class TemplateForm(RivalField):
    """Opened without a template, it lists them. With one, it is filled in and can be changed."""

    template_name = "factions/forms/found.html"
    submit = "Found it"

    template = Ref(FactionTemplate)
    name = Line("Name", 80, half=True)
    leader = Line("Leader", 80, half=True, required=False)
    new_rival = PickEntry(
        FactionTemplate, LED, label="Found a rival for it", empty_label="No new faction"
    )
    arc = Line("Arc", 80, required=False)

    def prepare(self) -> None:
        template = self.subject("template")
        self.plan: Blueprint | None = template.blueprint if template else None
        if self.plan is None:
            self.submit = ""
            return
        plan = self.plan
        self.narrow("new_rival", ~Q(pk=template.pk))
        self.initial.update(name=plan.name, leader=plan.leaders[0].name if plan.leaders else "")
        self.initial["arc"] = plan.steps[0].arc if plan.steps else ""
        for place, beat in plan.to_come.items():
            self.fields[f"step_{place}"] = Line(
                f"Step {place + 1}", 80, required=False, initial=beat.text
            )
            self.fields[f"portent_{place}"] = Line(
                "Its portent", 500, required=False, initial=beat.portent
            )
        for bond in (bond for bond in plan.ties if bond.rival):
            if rival := named(self.seat, bond.name):
                self.initial["rival"] = rival
            else:
                self.initial["new_rival"] = FactionTemplate.named(self.seat, bond.name)

    @property
    def templates(self) -> Any:
        return self.choices("template").filter(LED)

    @property
    def has_rivals(self) -> bool:
        return self.choices("rival").exists()

    @property
    def step_fields(self) -> list[Any]:
        return [self[name] for name in self.fields if name.startswith(("step_", "portent_"))]

    def arguments(self) -> dict[str, Any]:
        data, plan = self.cleaned_data, self.plan
        assert plan is not None
        steps = {n: (data[f"step_{n}"], data[f"portent_{n}"]) for n in plan.to_come}
        rival = data["new_rival"].blueprint if data["new_rival"] and not data["rival"] else None
        return {
            "plan": plan.renamed(data["name"], data["leader"]).with_first_arc(data["arc"], steps),
            "rival": data["rival"],
            "new_rival": rival and rival.knowing(plan.name, as_name=data["name"]),
        }


@command("New faction", TemplateForm, game.gm)
def faction_found(
    ctx: Context, *, plan: Blueprint, rival: Faction | None, new_rival: Blueprint | None = None
) -> Faction:
    require_unused(ctx.seat, plan.name)
    ties = tuple(replace(bond, rival=False) for bond in plan.ties)  # The GM has just been asked.
    plans = filter(None, [replace(plan, ties=ties), new_rival])
    faction, *others = establish_all(ctx, plans, partial(_blueprint, ctx.seat))
    for each in filter(None, [rival, *others]):
        _set_against(faction, each)
    return faction


class ScratchForm(StepFields, RivalField):
    submit = "Add the faction"
    headings = {"arc": "What it wants", "people": "What it has"}
    field_order = ["name", "leader", "rival", "arc", "step", "portent"]
    sorts = {"people": Sort.PERSONNEL, "means": Sort.ASSET, "sway": Sort.INFLUENCE}

    name = Line("Name", 80, "The Salt Company", half=True)
    leader = Line("Leader", 80, "Factor Ives", half=True)
    arc = Line("Arc", 80, "Own the harbour")
    people = Line("Its people", 60, half=True, initial="Followers")
    people_dice = Dice("Their dice", "3d6")
    means = Line("Its means", 60, half=True, initial="Coffers")
    means_dice = Dice("Their dice", "2d6")
    sway = Line("Its influence", 60, half=True, initial="Contacts")
    sway_dice = Dice("Their dice", "1d8")

    def arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        plan = Blueprint(
            data["name"],
            leaders=(Chief(data["leader"]),),
            resources=tuple(
                Means(data[name], sort, written(*data[f"{name}_dice"]))
                for name, sort in self.sorts.items()
            ),
            steps=(Beat(data["arc"], data["step"], data["portent"]),),
        )
        return {"plan": plan, "rival": data["rival"]}


@command("New faction from nothing", ScratchForm, game.gm)
def faction_add(ctx: Context, *, plan: Blueprint, rival: Faction | None) -> Faction:
    return faction_found(ctx, plan=plan, rival=rival)


@subscribe(CampaignFounded, game.KEY)
def start_with_a_faction(ctx: Context, fact: CampaignFounded) -> None:
    if fact.starter_world:
        establish(ctx, COMMON[0])


class FactionEditForm(EditForm):
    removal = "faction_remove"

    faction = Ref(Faction)
    name = Line("Name", 80)
    summary = Prose(
        "Its reputation", LONGEST_REPUTATION, required=False, help_text="For whoever knows of it."
    )


@command("Change a faction", FactionEditForm, permissions.gm)
def faction_edit(ctx: Context, *, faction: Faction, changes: dict[str, Any]) -> None:
    if changes.get("name", faction.name).casefold() != faction.name.casefold():
        require_unused(ctx.seat, changes["name"])
    edit(ctx, faction, changes)
    if "name" in changes:  # A roll names its dice after their pool.
        for tie in Tie.visible_to(ctx.seat).filter(other=faction):
            tie.pool.name = faction.name[:LONGEST_NAME]
            tie.pool.save()
