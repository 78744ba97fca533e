"""CRAFT-9, R40: one check restores an item, or a vehicle's stat, to its best."""

from collections.abc import Iterable

from campaigns.core.context import Context
from campaigns.core.refusal import Refused
from characters.rolldown.checks.commands import call_for
from characters.rolldown.checks.models import OPEN, Check
from characters.rolldown.checks.purposes import purpose
from characters.rolldown.checks.rules import Hand
from characters.rolldown.combat.rules.pools import Guess
from characters.rolldown.sheet.models import Actor, Pool
from characters.rolldown.sheet.rules import Change, Kind, read_dice

from . import rules
from .facts import ItemRepaired

REPAIR = "repair"
HANDY = Guess(["Finesse"], ["smith", "craft", "work", "mechanic", "repair"], ["tool", "kit"])


def call_repair(
    ctx: Context,
    mender: Actor,
    pool: Pool,
    quality: str | None = None,
    using: Iterable[str] = (),
    intent: str = "",
) -> Check:
    """`quality` is dice, for a thing whose own do not say how fine it is. `using` is keys."""
    if Check.visible_to(ctx.seat).filter(OPEN, purpose=REPAIR, subject=pool.key).exists():
        raise Refused(f"A repair of {pool} is waiting for its roll already.")
    target, minimum = rules.repair_terms(*read_dice(quality or pool.source.best))
    return call_for(
        ctx,
        [mender],
        purpose=REPAIR,
        subject=pool.key,
        intent=intent or f"Repair {pool}",
        target=target,
        minimum=minimum,
        pool=using,
    )[0]


def restore(ctx: Context, pool: Pool) -> None:
    change = Change(pool.name, pool.source.dice, pool.source.best)
    pool.size = pool.maximum
    pool.save()
    ctx.announce(ItemRepaired(str(pool.actor), change), pool.readers)


def _require_a_craft(check: Check, hand: Hand) -> None:
    if not any(each.source.kind == Kind.SKILL for each in hand.own):
        raise Refused("A repair takes the skill that would make the thing. Add it to the pool.")


def _foretell(check: Check) -> str:
    return "It is as good as new" if check.result.succeeded else "It stays as it is"


@purpose(REPAIR, require=_require_a_craft, foretell=_foretell, guess=HANDY)
def _repair_settled(ctx: Context, check: Check) -> None:
    pool = Pool.objects.filter(room=ctx.room, key=check.subject, archived=False).first()
    if pool and check.result.succeeded:
        restore(ctx, pool)
