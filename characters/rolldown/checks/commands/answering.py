"""Answering a call without the roll screen: with the suggested pool, or by not defending."""

from django.db.models import Q

from campaigns.core.context import Context
from campaigns.core.forms import Ref, about
from campaigns.core.runner import command
from characters.party.commands import require_control
from characters.rolldown import game
from characters.rolldown.checks import declaring
from characters.rolldown.checks.facts import DefenceForgone
from characters.rolldown.checks.models import CALLED, Check
from characters.rolldown.checks.opposition import engage

from .rolling import check_roll
from .settling import conclude


@command("Roll as suggested", about(check=Ref(Check, CALLED)), game.playing, undoable=False)
def check_answer(ctx: Context, *, check: Check) -> Check:
    return check_roll(ctx, check=check, own=declaring.suggested(check, check.actor.sources))


@command("Make no defence", about(check=Ref(Check, CALLED & ~Q(answers=None))), game.playing)
def check_forgo(ctx: Context, *, check: Check) -> None:
    """CBT-8: the dice are spared, and the attack meets nothing."""
    require_control(ctx.seat, check.actor.record)
    check.archive()
    ctx.announce(DefenceForgone(str(check.actor)), check.readers)
    if attack := check.answers:
        engage(ctx, attack)
        conclude(ctx, attack.pk)
