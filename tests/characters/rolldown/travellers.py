"""Characters made with the builder, and then set to whatever state a test needs."""

from characters.rolldown.checks.models import Check
from characters.rolldown.sheet.commands import give
from characters.rolldown.sheet.models import Pool
from characters.rolldown.sheet.rules import Kind, Source, read_dice


def source(name, best, now=None, kind="stat", **nature):
    count, maximum = read_dice(best)
    return Source(name, name, Kind(kind), count, maximum if now is None else now, maximum, **nature)


def traveller(table, seat, name="Hero", **form):
    """With an empty form: 1d4 in every stat, three relationships and 30 XP."""
    return table.do(seat, "rolldown_character_add", name=name, **form)


def pool(actor, name):
    return Pool.objects.get(actor=actor, name=name, archived=False)


def has(table, actor, name, best, now=None, kind=None, **nature):
    """Set one of the actor's sources, or with a `kind` add it."""
    count, maximum = read_dice(best)
    if kind:
        with table.arranging():
            give(actor, Kind(kind), name, (count, maximum), **nature)
    size = maximum if now is None else now
    table.set(pool(actor, name), count=count, maximum=maximum, size=size)
    return pool(actor, name)


def dice_of(actor, *names):
    return [pool(actor, name).source.dice for name in names]


def roll(table, actor, faces, *names, botch=None, **more):
    slots = {pool(actor, name).kind: pool(actor, name) for name in names}
    table.do(table.gm, "check_roll", actor=actor, faces=faces, **slots, **more)
    check = Check.objects.filter(actor=actor).last()
    table.do(table.gm, "check_settle", check=check, botch=botch and pool(actor, botch))
