"""Wearing down a wall, and ending what a spell has left before its scene does."""

from django.db.models import Q

from campaigns.core.context import Context
from campaigns.core.facts import Removed
from campaigns.core.forms import Ref, about
from campaigns.core.runner import command
from campaigns.core.visibility import EVERYONE
from characters.party.commands import require_control
from characters.rolldown import game
from characters.rolldown.magic import workings
from characters.rolldown.magic.facts import WallStruck
from characters.rolldown.magic.models import Working
from dice.steps import step


@command("Strike a wall", about(wall=Ref(Working, Q(count__gt=0))), game.gm)
def wall_strike(ctx: Context, *, wall: Working) -> None:
    """MAG-11: one step of damage. It falls when its integrity is exhausted."""
    before, wall.size = wall.integrity, step(wall.size, -1)
    wall.archived = not wall.size
    wall.save()
    ctx.announce(WallStruck(wall.name, before, wall.integrity if wall.size else ""), EVERYONE)


@command("End a spell", about(working=Working), game.playing)
def working_end(ctx: Context, *, working: Working) -> None:
    require_control(ctx.seat, working.known.actor.record)
    ctx.announce(Removed(working.name), EVERYONE)
    workings.dispel(ctx, working)
