"""One Apply: depletion, the botch's step, momentum, the clock, and then the check's purpose."""

from campaigns.clocks.commands import advance
from campaigns.core.context import Context
from campaigns.core.forms import Ref, about
from campaigns.core.runner import command
from characters.party.commands import require_control
from characters.rolldown import game
from characters.rolldown.checks.declaring import OPPOSING
from characters.rolldown.checks.facts import CheckSettled, OppositionWorn
from characters.rolldown.checks.models import ON_THE_TABLE, Check
from characters.rolldown.checks.rules import settling
from characters.rolldown.sheet.commands import give
from characters.rolldown.sheet.models import Pool
from characters.rolldown.sheet.rules import Change, Kind


@command(
    "Apply a roll",
    about(check=Ref(Check, ON_THE_TABLE), botch=Ref(Pool, required=False)),
    game.playing,
)
def check_settle(ctx: Context, *, check: Check, botch: Pool | None) -> None:
    actor, result = check.actor, check.result
    require_control(ctx.seat, actor.record)
    bill = check.bill.with_botch_on(botch.key if botch else "") if check.owes_a_step else check.bill
    depleted = _deplete(check, [*bill.wear, *settling.relief(result)])
    momentum = _gain_momentum(check)
    regrouped = check.state == Check.State.GROUPED and result != check.outcomes[0].result
    check.state = Check.State.SETTLED
    check.save()
    fact = CheckSettled(
        check=check.key,
        actor=actor.key,
        used=[each.source.key for each in result.hand.own],
        name=str(actor),
        succeeded=result.succeeded,
        botched=result.botched,
        depleted=depleted,
        momentum=momentum,
        regrouped=result if regrouped else None,
    )
    ctx.announce(fact, check.readers)
    _wear_opposition(ctx, check)
    if check.clock and not check.clock.archived:
        advance(ctx, check.clock, result.margin)  # DICE-4
    check.aim.settle(ctx, check)


def _deplete(check: Check, wear: list[settling.Wear]) -> list[Change]:
    """Steps are taken from each pool as it is now, and from an item in whoever's hands it is."""
    keys = [each.source.key for each in wear]
    used = Pool.objects.filter(room=check.room_id, key__in=keys, archived=False)
    pools = {pool.key: pool for pool in used}
    lines = []
    for each in wear:
        if each.steps and (pool := pools.get(each.source.key)):
            now = each.on(pool.source)
            lines.append(Change(pool.name, now.source.dice, now.fate))
            pool.step(-each.steps)
            if each.damage:
                pool.damage(each.damage)
    return lines


def _gain_momentum(check: Check) -> tuple[int, ...]:
    pools = list(check.actor.pools.filter(momentum=True, archived=False))
    best_only = check.result.hand.best_only
    kept, gained = settling.momentum_kept([p.source for p in pools], check.momentum, best_only)
    for pool in pools:
        if pool.source not in kept:
            pool.archive()
    for size in gained:
        give(check.actor, Kind.BUFF, "Momentum", (1, size), momentum=True)
    return tuple(gained)


def _wear_opposition(ctx: Context, check: Check) -> None:
    """R10. Only those who can see the opposing pool are told."""
    pool, contested = check.opposed_by, check.result.hand.contested
    showed_a_1 = any(each.steps for each in contested if each.source.key == OPPOSING)
    if pool and pool.size and showed_a_1:
        before = pool.source.dice
        pool.step(-1)
        ctx.announce(
            OppositionWorn(f"{pool.actor}'s {pool}", before, pool.source.dice), pool.readers
        )
