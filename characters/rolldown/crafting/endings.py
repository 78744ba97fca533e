"""The three ways that a project ends."""

from campaigns.core.context import Context
from characters.rolldown.advancement.commands.awards import count_use
from characters.rolldown.checks.commands.calling import check_withdraw
from characters.rolldown.checks.models import OPEN
from characters.rolldown.sheet import keeping
from characters.rolldown.sheet.commands import give
from characters.rolldown.sheet.models import Pool
from characters.rolldown.sheet.rules import Kind, read_dice

from . import rules
from .facts import ProjectAbandoned, ProjectFinished, ProjectRuined
from .models import Project
from .repair import restore
from .rules import Work

CRAFT = "craft"  # The purpose of a project's checks, and of its clock.


def finish(ctx: Context, project: Project, spare: int = 0) -> None:
    """CRAFT-4, CRAFT-11, CRAFT-12. `spare` is the segments left over once the clock was full."""
    actor, dice, doses = project.actor, project.dice, 0
    if project.work == Work.MODIFY and (base := project.materials):
        base.name, base.size, dice = project.name, base.maximum, base.source.best
        base.effect = project.effect or base.effect
        base.save()
    elif project.item:
        dice = project.item.source.best
        restore(ctx, project.item)
    else:
        doses = rules.doses(spare) if project.work == Work.BATCH else 0
        nature = {"consumable": bool(doses), "effect": project.effect}
        for _ in range(doses or 1):
            give(actor, Kind.ITEM, project.name, read_dice(dice), **nature)
    ctx.announce(ProjectFinished(str(actor), project.name, dice, doses), project.readers)
    if project.skill:
        count_use(ctx, project.skill)
    for skill in Pool.objects.filter(room=ctx.room, key__in=project.assisting):
        count_use(ctx, skill, half=True)
    _clear_the_bench(ctx, project)


def ruin(ctx: Context, project: Project) -> None:
    """CRAFT-11: the thing being modified was exhausted."""
    base = project.materials
    assert base
    base.archive()
    ctx.announce(ProjectRuined(str(project.actor), project.name, base.name), project.readers)
    _clear_the_bench(ctx, project)


def abandon(ctx: Context, project: Project) -> None:
    """CRAFT-7, R41. Work that the GM never allowed has used nothing."""
    scrap = ""
    if project.materials and project.has_materials and project.approved:
        project.materials.archive()
        worth = rules.salvage(project.cost)
        scrap = f"Scrap worth {worth} coin" if worth else "Scrap"
        give(project.actor, Kind.ITEM, scrap, rules.SCRAP, consumable=True)
    ctx.announce(ProjectAbandoned(str(project.actor), project.name, scrap.lower()), project.readers)
    _clear_the_bench(ctx, project)


def _clear_the_bench(ctx: Context, project: Project) -> None:
    if project.workshop:
        project.workshop.archive()
    keeping.release(project.actor, project.key)
    project.clock.archive()
    project.archive()
    sessions = project.actor.checks.filter(OPEN, purpose=CRAFT, subject=project.key, archived=False)
    for check in sessions:
        check_withdraw(ctx, check=check)
