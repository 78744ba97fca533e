from collections.abc import Iterable
from functools import partial

from django.db.models import Q

from campaigns.core.context import Context
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from characters.party.commands import require_control
from characters.rolldown import game
from characters.rolldown.rest.facts import ShortRestTaken
from characters.rolldown.rest.forms import RestForm, Worn, sheet_of
from characters.rolldown.rest.rules import recovery
from characters.rolldown.sheet.models import Actor, Pool
from characters.rolldown.sheet.rules import Source


def _extra_steps(actor: Actor) -> int:
    return sum(trait.extra_rest_steps for trait in actor.traits.filter(archived=False))


def _mended(actor: Actor, pools: Iterable[Pool]) -> list[Source]:
    return recovery.short_rest([pool.source for pool in pools], _extra_steps(actor))


class ShortRestForm(RestForm):
    submit = "Rest"

    pools = Worn("What recovers?", Q(kind__in=recovery.RESTED))

    def prepare(self) -> None:
        super().prepare()
        if not self.owner:
            return
        extra, left = _extra_steps(self.owner), recovery.SHORT_RESTS - self.owner.short_rests
        self.intro = (
            f"Tick one to restore it fully, or up to {2 + extra} for a step each. "
            f"{self.owner} has {max(left, 0)} of today's {recovery.SHORT_RESTS} short rests left."
        )
        remedy = partial(recovery.short_rest, extra_steps=extra)
        self.initial["pools"] = recovery.best_use(sheet_of(self.owner), remedy, 2 + extra)

    def mended(self) -> list[Source]:
        assert self.owner
        return _mended(self.owner, self.cleaned_data["pools"])


@command("Short rest", ShortRestForm, game.playing)
def short_rest_take(ctx: Context, *, actor: Actor, pools: list[Pool]) -> None:
    require_control(ctx.seat, actor.record)
    if not pools:
        raise Refused("Tick a worn stat, skill or relationship. Gear waits for a long rest.")
    with ctx.overridable(actor.audience):
        recovery.require_short_rest(actor.short_rests)
    actor.short_rests += 1
    actor.save()
    ctx.announce(ShortRestTaken(str(actor), actor.restore(_mended(actor, pools))), actor.audience)
