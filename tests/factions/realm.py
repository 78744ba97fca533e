"""Worlds for a faction turn's pure rules."""

from characters.rolldown.sheet.rules import Kind, Source, read_dice
from factions.founding.shipped.samples import SAMPLES
from factions.holdings.rules import Sort
from factions.turns.rules.state import Arc, Faction, Leader, Resource, Step, Tie, World


def source(key, name, kind, dice):
    count, size = read_dice(dice)
    return Source(key, name, kind, count, size, size)


def samples(plans=SAMPLES):
    """The shipped factions, as founding them and freezing the table would give them."""
    names = {plan.name for plan in plans}
    return World(tuple(_faction(plan, names) for plan in plans))


def _faction(plan, names):
    def key(name):
        return f"{plan.name}/{name}"

    def leader(chief):
        sheet = [
            source(key(chief.name + name), name, kind, dice)
            for name, kind, dice in (
                (chief.stat, Kind.STAT, chief.stat_dice),
                (chief.skill, Kind.SKILL, chief.skill_dice),
            )
            if dice
        ]
        return Leader(key(chief.name), chief.name, tuple(sheet), chief.name * chief.sub_faction)

    def resource(means):
        dice = source(key(means.name), means.name, Kind.RESOURCE, means.dice)
        home = means.housed_in and key(means.housed_in)
        return Resource(dice, Sort(means.sort), means.stronghold, home)

    def tie(bond):
        dice = source(key(bond.name), bond.name, Kind.RELATIONSHIP, bond.dice)
        return Tie(dice, bond.name * (bond.name in names), bond.rival and bond.name in names)

    def arc(title, beats):
        steps = (
            Step(key(b.text), b.text, key(b.text), portent=b.portent, final=b is beats[-1])
            for b in beats
            if not b.done
        )
        return Arc(key(title), title, tuple(steps))

    return Faction(
        plan.name,
        plan.name,
        tuple(map(leader, plan.leaders)),
        tuple(map(resource, plan.resources)),
        tuple(map(tie, plan.ties)),
        arcs=tuple(arc(*each) for each in plan.arcs.items()),
        goal=plan.goal,
    )
