"""A tier takes hold: on each target, and in the scene (MAG-2, MAG-11)."""

from collections.abc import Iterable, Mapping

from campaigns.core.context import Context
from campaigns.core.visibility import EVERYONE
from campaigns.core.words import counted, listed
from characters.rolldown.combat import harm
from characters.rolldown.combat.attacking import DEFENCE
from characters.rolldown.combat.models import simplified
from characters.rolldown.sheet.commands import give
from characters.rolldown.sheet.models import Actor
from characters.rolldown.sheet.rules import Kind, read_dice

from . import interrupts, workings
from .facts import SpellCast, SpellTookHold
from .models import Healing, Known
from .rules.spells import Chooser, Effect, ailing, healed


def targets_of(known: Known, keys: Iterable[str]) -> list[Actor]:
    """By their records' keys, in the order that they were named. Any who have left are skipped."""
    order = list(keys)
    here = Actor.objects.filter(room=known.room_id, record__key__in=order, record__archived=False)
    actors = here.select_related("record", "block")
    return sorted(actors, key=lambda actor: order.index(actor.record.key))


def reached(
    known: Known, targets: list[Actor], level: int, resisted: Mapping[int, int | None]
) -> list[tuple[Actor, int, int | None]]:
    """Each target within the spell's reach, their place, and the level at which it hits them.

    `resisted` has that level, by primary key, for those who rolled. None is shaking it off.
    """
    tier = known.block.tier(level)
    return [
        (actor, place, resisted.get(actor.pk, level))
        for place, actor in enumerate(targets)
        if tier.reaches(place)
    ]


def unleash(
    ctx: Context,
    known: Known,
    targets: list[Actor],
    level: int,
    *,
    counts: bool,
    resisted: Mapping[int, int | None] | None = None,
) -> None:
    """`level` is the margin, or a channelled spell's segments."""
    block, struck = known.block, reached(known, targets, level, resisted or {})
    tier, names = block.tier(level), listed(str(actor) for actor, _, _ in struck)
    cast = SpellCast(str(known.actor), known.name, str(tier), names)
    if counts:  # MAG-7, R26
        known.casts += 1
        known.save()
        if known.readers.is_public:
            cast.casts, cast.milestone = known.casts, known.milestone
    ctx.announce(cast, EVERYONE)
    for actor, place, theirs in struck:
        if theirs is None:
            ctx.announce(SpellTookHold(str(actor), ["they resist it"]), EVERYONE)
        else:
            margin = 1 if block.channelled else theirs
            _work(ctx, known, block.tier(theirs), actor, place, margin)
    workings.conjure(ctx, known, tier)


def _work(ctx: Context, known: Known, tier: Effect, actor: Actor, place: int, margin: int) -> None:
    results = [*_mend(tier, actor), *_bestow(known, tier, actor, place)]
    if results:
        ctx.announce(SpellTookHold(str(actor), results), EVERYONE)
    caster, block = known.actor, known.block
    if block.counters:
        interrupts.disturb(ctx, actor.key, margin, attacked=False)
    if steps := tier.damage_to(place):
        choosers: dict[str, Actor] = {Chooser.CASTER: caster, Chooser.TARGET: actor}
        harm.deal(
            ctx,
            actor,
            steps,
            by=caster,
            category=block.harms,
            first=tier.first,
            chooser=choosers.get(tier.chooser),
            margin=margin,
        )
    if tier.armour_damage and not simplified(actor):
        harm.deal(ctx, actor, tier.armour_damage, by=caster, category="armour", margin=margin)


def _mend(tier: Effect, actor: Actor) -> list[str]:
    results = []
    if tier.healing and (block := simplified(actor)):
        if wounds := min(block.taken, tier.healing):
            block.taken -= wounds
            block.save()
            results.append(f"{counted(wounds, 'wound')} healed")
    elif tier.healing and actor.is_character and len(ailing(actor.sources)) > 1:
        Healing.objects.create(actor=actor, steps=tier.healing, splits=tier.healing_splits)
        results.append("healing, for the stat of their choice")
    elif tier.healing:
        changes = actor.restore(healed(actor.sources, tier.healing, splits=tier.healing_splits))
        told = [str(each) if actor.audience.is_public else f"{each.name} mends" for each in changes]
        results += told or ["no stat needs healing"]
    # Hunger, cold and the like come back until their cause is met, so a spell leaves them be.
    debuffs = actor.pools.filter(kind=Kind.DEBUFF, growing=False, archived=False)
    for pool in debuffs if tier.cleanses else ():
        pool.archive()
        results.append(f"{pool if actor.audience.is_public else 'a debuff'} ends")
    return results


def _bestow(known: Known, tier: Effect, actor: Actor, place: int) -> list[str]:
    results = []
    if tier.buff:
        name = f"{tier.buff} on {actor}"[:80]
        for earlier in known.workings.filter(buff__actor=actor, archived=False):
            workings.lift(earlier)
        kept_for = DEFENCE if tier.buff_defends else ""
        buff = give(actor, Kind.BUFF, tier.buff, read_dice(tier.buff_dice), kept_for=kept_for)
        known.workings.create(name=name, buff=buff, reflects=tier.reflects)
        results.append(f"{tier.buff} {tier.buff_dice}")
    if tier.afflicts(place):
        give(actor, Kind.DEBUFF, tier.debuff, read_dice(tier.debuff_dice))
        results.append(f"{tier.debuff} {tier.debuff_dice}")
    return results
