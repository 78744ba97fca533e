"""The only two ways that an actor's XP changes, so that its history always adds up."""

from campaigns.core.context import Context
from campaigns.schedule.models import GameNight
from characters.rolldown.sheet.models import Actor

from . import rules


def enter(
    ctx: Context, actor: Actor, amount: int, reason: str, shaken_on: GameNight | None = None
) -> None:
    actor.xp += amount
    actor.save()
    actor.xp_entries.create(
        amount=amount, balance=actor.xp, reason=reason, at=ctx.now, shaken_on=shaken_on
    )


def charge(ctx: Context, actor: Actor, price: int, reason: str) -> int:
    """Returns what was paid: less than the price only if the GM overrides an empty balance."""
    with ctx.overridable(actor.audience):
        rules.require_xp(actor.xp, price)
    paid = min(price, actor.xp)
    enter(ctx, actor, -paid, reason)
    return paid
