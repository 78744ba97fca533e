"""From a blueprint to a faction on the table."""

from collections.abc import Callable, Iterable
from functools import partial

from campaigns.core.context import Context
from campaigns.core.models import Seat
from campaigns.core.refusal import Refused
from characters.rolldown.sheet.models import Actor
from characters.rolldown.sheet.rules import read_dice
from factions.arcs.progress import write_arc
from factions.holdings.models import Holding
from factions.holdings.rules import Sort
from factions.holdings.upkeep import hold
from factions.leaders.appointing import appoint, may_serve, stat_block
from factions.leaders.rules import MOST_LEADERS
from factions.roster.commands import found, introduce
from factions.roster.models import STANDING, Faction
from factions.ties.models import Tie
from factions.ties.relating import tie_to
from factions.ties.rules import Stance

from .rules import Blueprint, Bond, Chief, Means

Library = Callable[[str], Blueprint | None]  # Finds a sub-faction's blueprint by its name.


def establish(ctx: Context, plan: Blueprint, library: Library = lambda name: None) -> Faction:
    return establish_all(ctx, [plan], library)[0]


def establish_all(ctx: Context, plans: Iterable[Blueprint], library: Library) -> list[Faction]:
    """One that exists is kept. Relationships come last, so that they find each other."""
    made: dict[Faction, Blueprint] = {}

    def build(plan: Blueprint) -> Faction:
        faction = _stock(ctx, plan)
        made[faction] = plan
        for chief in plan.leaders[:MOST_LEADERS]:
            branch = named(ctx.seat, chief.name) if chief.sub_faction else None
            if chief.sub_faction and branch is None and (its := library(chief.name)):
                branch = build(its)
            appoint(ctx, faction, branch if branch and may_serve(branch, faction) else _who(chief))
        return faction

    factions = [named(ctx.seat, plan.name) or build(plan) for plan in plans]
    for faction, plan in made.items():
        _answer_to_its_name(ctx, faction)
        _relate(ctx, faction, plan.ties)
    return factions


def _stock(ctx: Context, plan: Blueprint) -> Faction:
    faction = found(ctx, plan.name, plan.description)
    Actor.objects.create(record=faction)
    if plan.goal:
        faction.goals.create(text=plan.goal)
    _equip(faction, plan.resources)
    for title, beats in plan.arcs.items():
        arc = write_arc(faction, title, [(beat.text, beat.portent) for beat in beats])
        for step, beat in zip(arc.steps.all(), beats, strict=True):
            if beat.done:
                step.done = True
                step.save()
    return faction


def _relate(ctx: Context, faction: Faction, bonds: Iterable[Bond]) -> None:
    for bond in bonds:
        other = named(ctx.seat, bond.name)
        if other != faction and not (other and faction.ties.filter(other=other).exists()):
            dice, rival = read_dice(bond.dice), bond.rival
            tie_to(faction, other or bond.name, Stance(bond.stance), dice, rival=rival)


def named(seat: Seat, name: str) -> Faction | None:
    return Faction.visible_to(seat).filter(STANDING, name__iexact=name).first()


def require_unused(seat: Seat, name: str) -> None:
    if named(seat, name):
        raise Refused(f"There is a faction called {name} already. Choose another name.")


def _equip(faction: Faction, resources: tuple[Means, ...]) -> None:
    strongholds: dict[str, Holding] = {}
    for means in sorted(resources, key=lambda means: bool(means.housed_in)):
        sort = Sort(means.sort)
        held = partial(hold, faction, means.name, sort, read_dice(means.dice))
        if sort != Sort.FACILITY:
            held()
        elif means.stronghold:
            strongholds[means.name] = held(stronghold=True)
        else:
            held(housed_in=strongholds.get(means.housed_in))


def _who(chief: Chief) -> str | Actor:
    """A sub-faction that cannot be had is left as a name, which the GM can replace."""
    if not chief.stat_dice:
        return chief.name
    skill = (chief.skill or "Command", read_dice(chief.skill_dice)) if chief.skill_dice else None
    return stat_block(chief.name, (chief.stat or "Presence", read_dice(chief.stat_dice)), skill)


def _answer_to_its_name(ctx: Context, faction: Faction) -> None:
    """Relationships that only named it are now with it."""
    waiting = Tie.visible_to(ctx.seat).filter(other=None, pool__name__iexact=faction.name)
    for tie in {tie.faction_id: tie for tie in waiting.exclude(faction=faction)}.values():
        tie.other = faction
        tie.save()
        introduce(ctx, faction, tie.readers)
