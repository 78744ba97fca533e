"""Wearing down a wall, and ending what a spell has left before its scene does."""

from typing import Any

from django.db.models import Q

from campaigns.core.context import Context
from campaigns.core.facts import Removed
from campaigns.core.forms import Ref, about
from campaigns.core.runner import command
from campaigns.core.visibility import EVERYONE
from characters.party.commands import require_control
from characters.rolldown import game
from characters.rolldown.checks import declaring
from characters.rolldown.checks.commands.rolling import check_roll
from characters.rolldown.checks.forms import CheckForm
from characters.rolldown.checks.models import Check
from characters.rolldown.combat import fights
from characters.rolldown.magic import workings
from characters.rolldown.magic.models import Working
from characters.rolldown.sheet.models import Actor

BREAKABLE = Q(count__gt=0)


@command("Strike a wall", about(wall=Ref(Working, BREAKABLE)), game.gm)
def wall_strike(ctx: Context, *, wall: Working) -> None:
    """One step, for a blow that no roll decides."""
    workings.breach(ctx, wall, 1)


class BreachForm(CheckForm):
    asks_intent = False

    wall = Ref(Working, BREAKABLE)

    def prepare(self) -> None:
        self.narrow("call", Q(pk=None))
        super().prepare()

    def declared(self, actor: Actor) -> Check | None:
        if (wall := self.subject("wall")) is None:
            return None
        check = declaring.uncalled(self.seat, actor)
        check.purpose, check.subject, check.intent = workings.BREACH, wall.key, f"Attack {wall}"
        return check


@command("Attack a wall", BreachForm, game.playing, undoable=False)
def wall_attack(ctx: Context, *, check: Check, **dice: Any) -> Check:
    """MAG-11: on the scene's terms, and each group of margin is a step."""
    require_control(ctx.seat, check.actor.record)
    fights.spend_major(ctx, check.actor)
    return check_roll(ctx, check=check, **dice)


@command("End a spell", about(working=Working), game.playing)
def working_end(ctx: Context, *, working: Working) -> None:
    require_control(ctx.seat, working.known.actor.record)
    ctx.announce(Removed(working.name), EVERYONE)
    workings.dispel(ctx, working)
