from typing import Any

from django import forms
from django.db.models import Q

from campaigns.clocks.models import FEWEST_SEGMENTS, MOST_SEGMENTS, Clock
from campaigns.core.context import Context
from campaigns.core.editing import edit
from campaigns.core.forms import CommandForm, EditForm, Line, Number, Pick, Ref, about
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.core.words import listed
from characters.party.commands import require_control
from characters.rolldown import game
from characters.rolldown.checks.forms import minimum_field, target_field
from characters.rolldown.checks.models import Check
from characters.rolldown.compendium.commands.taking import require_in_stock
from characters.rolldown.compendium.models import Item
from characters.rolldown.gear.commands import pay
from characters.rolldown.rest.forms import WORN, wear
from characters.rolldown.sheet.commands import give
from characters.rolldown.sheet.forms import effect_field, with_dice
from characters.rolldown.sheet.models import Actor, Pool
from characters.rolldown.sheet.rules import STATS, Kind, read_dice

from . import endings, rules, sessions
from .facts import MishapTold, ProjectApproved, ProjectBegun, ProjectSupplied
from .forms import DURABLE, CrafterForm, ProjectForm, Supply, SupplyForm, half_menu
from .models import Project
from .repair import call_repair
from .rules import Work


@command("Crafting", ProjectForm, game.playing)
def project_begin(
    ctx: Context,
    *,
    actor: Actor,
    work: Work,
    item: Pool | None,
    name: str | None,
    segments: int,
    tools: Supply | None,
    materials: Supply | None,
    **terms: Any,
) -> Project:
    """CRAFT-4."""
    require_control(ctx.seat, actor.record)
    if item and item in (tools, materials):
        raise Refused(f"{item} cannot be used to work on itself.")
    if item and work == Work.MODIFY:
        if item.source.exhausted:
            raise Refused(f"{item} is exhausted. Repair it before you modify it.")
        with ctx.overridable(actor.audience):
            rules.require_modifiable(item.source)
        materials, item = item, None
    if item and not item.source.steps_down:
        raise Refused(f"{item} is at its best already.")
    name = name or str(item)
    clock = Clock.objects.create(
        name=name, segments=segments, purpose=endings.CRAFT, audience=actor.audience
    )
    approved = not terms["magical"]
    project = actor.projects.create(
        name=name, work=work, item=item, clock=clock, approved=approved, **terms
    )
    supplies = _supply(ctx, project, tools, materials)
    ctx.announce(ProjectBegun(str(actor), name, segments, project.target, supplies), actor.audience)
    return project


def _supply(ctx: Context, project: Project, tools: Supply | None, materials: Supply | None) -> str:
    """CRAFT-2, CRAFT-3. Returns what was given, in words."""
    actor, given = project.actor, []
    if materials and materials == (tools or project.tools):
        raise Refused(f"{materials} cannot be both the tools and the materials.")

    def kept(supply: Item, **nature: bool) -> Pool:
        dice = read_dice(supply.dice)
        return give(actor, Kind.ITEM, supply.name, dice, kept_for=project.key, **nature)

    if isinstance(materials, Item):
        require_in_stock(ctx, actor, materials)
        project.cost = pay(ctx, actor, materials.price or 0)
        project.materials = kept(materials, consumable=True)
        given.append(f"{with_dice(project.materials)} for {project.cost} in coin")
    elif materials:
        listing = Item.named(ctx.seat, materials.name)
        project.materials, project.cost = materials, (listing and listing.price) or 0
        materials.kept_for = project.key
        materials.save()
        given.append(with_dice(materials))
    if tools:
        if project.workshop:
            project.workshop.archive()
        project.tools = kept(tools) if isinstance(tools, Item) else tools
        given.append(with_dice(project.tools))
    project.save()
    return listed(given)


@command("Tools and materials", SupplyForm, game.playing)
def project_supply(
    ctx: Context, *, project: Project, tools: Supply | None, materials: Supply | None = None
) -> None:
    require_control(ctx.seat, project.actor.record)
    if not (supplies := _supply(ctx, project, tools, materials)):
        raise Refused("Choose something to change.")
    ctx.announce(ProjectSupplied(str(project.actor), project.name, supplies), project.readers)


@command("Abandon a project", about(project=Project), game.playing)
def project_abandon(ctx: Context, *, project: Project) -> None:
    require_control(ctx.seat, project.actor.record)
    endings.abandon(ctx, project)


@command("Call for a session of work", about(project=Project), game.gm)
def project_work(ctx: Context, *, project: Project) -> Check:
    """For time that is skipped over. A player's own sessions come with the long rest."""
    with ctx.overridable(project.readers):
        if project.hindrance:
            raise Refused(project.hindrance)
    return sessions.call_session(ctx, project)


class ApprovalForm(CommandForm):
    intro = (
        "Magical work takes a skill for it and magical materials, usually 2d10 or better. You may "
        "also ask for a spell to be cast, a patron or, for a legendary thing, an arc."
    )
    submit = "Allow it"
    removal = "project_abandon"
    removal_label = "Refuse it"

    project = Ref(Project, Q(approved=False))
    conditions = Line("What it takes", 200, "Flame Gout, cast into the quench", required=False)

    def prepare(self) -> None:
        if project := self.subject("project"):
            held = listed(with_dice(each) for each in (project.skill, project.materials) if each)
            self.fields["conditions"].help_text = f"{project.actor} brings {held or 'nothing'}."


@command("Magical work", ApprovalForm, game.gm)
def project_approve(ctx: Context, *, project: Project, conditions: str) -> None:
    """CRAFT-10."""
    project.approved, project.conditions = True, conditions
    project.save()
    ctx.announce(ProjectApproved(str(project.actor), project.name, conditions), project.readers)


class MishapForm(CommandForm):
    submit = "Tell the table"

    project = Ref(Project, Q(mishap=True))
    what = Line("What goes wrong? Keep it minor", 200, "The bench catches fire")


@command("A mishap", MishapForm, game.gm)
def project_mishap(ctx: Context, *, project: Project, what: str) -> None:
    """CRAFT-6."""
    project.mishap = False
    project.save()
    ctx.announce(MishapTold(str(project.actor), project.name, what), project.readers)


class ProjectEditForm(EditForm):
    intro = (
        "The minimum rises by 1 for intricate work, 1 for a rush, and 1 or 2 for work beyond the "
        "crafter's skill. Filling the clock finishes the project."
    )
    removal = "project_abandon"
    removal_label = "Abandon"

    project = Ref(Project)
    name = Line("Name", 60)
    filled = Number("Filled", 0, MOST_SEGMENTS)
    segments = Number("Segments", FEWEST_SEGMENTS, MOST_SEGMENTS)
    target = target_field()
    minimum = minimum_field()
    dice = forms.ChoiceField(label="Finished dice", choices=[(d, d) for d, _ in rules.GRADES])
    effect = effect_field()
    contaminated = forms.BooleanField(label="The next target is 2 higher", required=False)
    frustrated = forms.BooleanField(label="No crafting next long rest", required=False)

    def prepare(self) -> None:
        if project := self.subject("project"):
            self.initial.update(filled=project.clock.filled, segments=project.clock.segments)


@command("Change a project", ProjectEditForm, game.gm)
def project_edit(ctx: Context, *, project: Project, changes: dict[str, Any]) -> None:
    """CRAFT-5."""
    progress: dict[str, Any] = {
        name: changes.pop(name) for name in ("filled", "segments") if name in changes
    }
    edit(ctx, project, changes)
    project.clock.name = project.name
    edit(ctx, project.clock, progress)
    if project.clock.is_full:
        endings.finish(ctx, project)


def _repair_of(item: Pool) -> str:
    target, minimum = rules.repair_terms(item.count, item.maximum)
    return f"{item.actor}: {wear(item)} · target {target}, minimum {minimum}"


class RepairForm(CrafterForm):
    intro = "One success makes it as good as new. It takes the skill that would make the thing."
    submit = "Call for the roll"
    template_name = "rolldown/crafting/repair.html"

    stat = forms.ChoiceField(choices=[(s, s) for s in STATS], initial="Finesse", widget=half_menu())
    skill = Pick(Pool, Q(kind=Kind.SKILL, size__gt=0), describe=with_dice, widget=half_menu())

    def prepare(self) -> None:
        super().prepare()
        # Added after the narrowing to one's own dice, since a friend's gear is as easy to mend.
        worn = WORN & DURABLE & Q(kept_for="", actor__in=Actor.party(self.seat))
        field = self.fields["item"] = Pick(Pool, label="What needs it?", describe=_repair_of)
        field.queryset = Pool.visible_to(self.seat).filter(worn).select_related("actor__record")
        self.initial.setdefault("item", self.choices("item").first())
        if not (self.is_bound or (self.initial["item"] and self.choices("skill").exists())):
            self.submit = ""


@command("Repair", RepairForm, game.playing)
def item_repair(ctx: Context, *, actor: Actor, item: Pool, stat: str, skill: Pool) -> Check:
    require_control(ctx.seat, actor.record)
    return call_repair(ctx, actor, item, using=[*actor.keys_of(stat), skill.key])
