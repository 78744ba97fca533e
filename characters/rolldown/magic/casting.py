"""Casting and channelling, as purposes of the one check (MAG-1, MAG-2, MAG-9)."""

from typing import Any

from campaigns.core.context import Context
from campaigns.core.models import Seat
from campaigns.core.visibility import EVERYONE
from characters.rolldown.checks import declaring
from characters.rolldown.checks.models import Check
from characters.rolldown.checks.purposes import Resistance, purpose
from characters.rolldown.checks.rules import Hand
from characters.rolldown.combat import attacking
from characters.rolldown.combat.enemies import weaknesses
from characters.rolldown.combat.facts import AttackMissed
from characters.rolldown.sheet.models import Actor

from . import effects, interrupts
from .models import Channel, Known
from .models.play import CAST, CHANNEL
from .rules.spells import Aim, level_of


def declare(seat: Seat, known: Known, target: int, **terms: Any) -> Check:
    """An unsaved check on the spell's own terms. The scene's contested dice still apply."""
    check = declaring.uncalled(seat, known.actor)
    check.purpose = CHANNEL if known.block.channelled else CAST
    check.subject, check.target, check.minimum = known.key, target, known.minimum
    for name, value in terms.items():
        setattr(check, name, value)
    return check


def _known(check: Check) -> Known:
    return check.actor.spells.get(key=check.subject)


def _foes(check: Check) -> list[Actor]:
    known = _known(check)
    hostile = known.block.aim == Aim.FOES
    return effects.targets_of(known, check.details["targets"]) if hostile else []


def _resistance(check: Check) -> Resistance:
    """R19."""
    return attacking.resistance(*_foes(check), stat=_known(check).block.resisted_with)


def _exploit(check: Check, hand: Hand) -> Hand:
    return hand.joined(own=[each for foe in _foes(check)[:1] for each in weaknesses(foe)])


def _require(check: Check, hand: Hand) -> None:
    _known(check).block.require_pool(each.source for each in hand.own)


def _levels(check: Check, targets: list[Actor]) -> tuple[int | None, dict[int, int | None]]:
    """The level that the spell is cast at, and that for each target who rolled against it.

    R19: it is read from the net against the first target. If that fails, so does the spell.
    """
    nets = check.nets if check.is_opposed else []
    resisted = {defence.actor_id: level_of(net, check.minimum) for defence, net in nets}
    unopposed = level_of(check.result.groups, check.minimum)
    if targets and not _known(check).block.is_area:
        return resisted.get(targets[0].pk, unopposed), resisted
    return unopposed, resisted


def _foretell_cast(check: Check) -> str:
    known = _known(check)
    level, _ = _levels(check, effects.targets_of(known, check.details["targets"]))
    return f"{known} fails" if level is None else f"{known}: {known.block.tier(level)}"


SUITED = {"suits": lambda check: _known(check).block.suits, "require": _require}


@purpose(CAST, **SUITED, dress=_exploit, resisted=_resistance, foretell=_foretell_cast)
def _cast_settled(ctx: Context, check: Check) -> None:
    known = _known(check)
    targets = effects.targets_of(known, check.details["targets"])
    level, resisted = _levels(check, targets)
    if level is not None:
        counts = check.details["counts"]
        effects.unleash(ctx, known, targets, level, counts=counts, resisted=resisted)
    elif targets and check.is_opposed:  # A hidden caster's roll is in no player's log.
        ctx.announce(AttackMissed(str(targets[0]), str(check.actor)), EVERYONE)


def finish_if_full(ctx: Context, channel: Channel) -> None:
    """R27: it resolves at once, at the size that was declared."""
    if channel.clock.is_full:
        interrupts.close(ctx, channel)
        targets = effects.targets_of(channel.known, channel.targets)
        effects.unleash(ctx, channel.known, targets, channel.clock.segments, counts=channel.counts)


def _foretell_channel(check: Check) -> str:
    known, clock = _known(check), check.clock
    if clock is None or clock.archived:
        return f"{known} is lost already"
    left = clock.segments - clock.filled - check.result.margin
    return f"{left} to go" if left > 0 else f"{known}: {known.block.tier(clock.segments)}"


@purpose(CHANNEL, **SUITED, foretell=_foretell_channel)
def _round_settled(ctx: Context, check: Check) -> None:
    if channel := Channel.visible_to(ctx.seat).filter(clock=check.clock).first():
        finish_if_full(ctx, channel)
