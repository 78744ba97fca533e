"""From the bestiary to the table. An enemy is a copy, so editing its entry changes no fight."""

from collections.abc import Iterable
from dataclasses import replace

from campaigns.core.context import Context
from campaigns.core.visibility import EVERYONE, GM, Audience
from characters.rolldown.checks.rules import Throw
from characters.rolldown.sheet.commands import give
from characters.rolldown.sheet.models import Actor
from characters.rolldown.sheet.rules import STATS, Kind, read_dice

from . import fights
from .facts import CombatantsCame
from .models import Block, Combatant, Creature, CreatureAttack, Enemy, Shown, Side, simplified
from .models.numbers import AttackNumbers, BlockNumbers

UNARMED = "Attack"


def audience_for(shown: str) -> Audience:
    return EVERYONE if shown == Shown.EVERYTHING else GM


def muster(
    ctx: Context,
    creature: Creature,
    count: int = 1,
    *,
    attacks: Iterable[CreatureAttack] = (),
    name: str = "",
    side: str = Side.ENEMY,
    shown: str = Shown.NOTHING,
    master: Actor | None = None,
) -> list[Combatant]:
    """Bring copies into the fight. An unsaved `creature`, with its `attacks`, is made up for it."""
    fight, breed = fights.begin(ctx), name or creature.name
    earlier = fight.combatants.filter(actor__block__breed=breed).count()
    attacks = list(creature.attacks.all() if creature.pk else attacks)
    dice = [
        (Kind(each.kind), each.name, read_dice(each.dice))
        for each in (creature.sources.all() if creature.pk and not creature.simplified else ())
    ]
    stats = {name: size for kind, name, size in dice if kind == Kind.STAT}
    came = []
    for number in range(earlier + 1, earlier + count + 1):
        called = f"{breed} {number}" if earlier + count > 1 else breed
        record = Enemy.objects.create(name=called, audience=EVERYONE)
        actor = Actor.objects.create(record=record, audience=audience_for(shown))
        Block.objects.create(actor=actor, breed=breed, shown=shown, **_of(creature, BlockNumbers))
        for attack in attacks or [CreatureAttack(name=UNARMED)]:
            actor.strikes.create(**_of(attack, AttackNumbers))
        for stat in () if creature.simplified else STATS:
            give(actor, Kind.STAT, stat, stats.get(stat, (1, 4)))
        for source in dice:
            if source[0] != Kind.STAT:
                give(actor, *source)
        came.append(fights.join(ctx, actor, side, master=master))
    ctx.announce(CombatantsCame(list(map(str, came))), EVERYONE)
    return came


def _of(row: object, columns: type[BlockNumbers | AttackNumbers]) -> dict[str, object]:
    return {column.name: getattr(row, column.name) for column in columns._meta.fields}


def weaknesses(enemy: Actor) -> list[Throw]:
    """R19: a simplified enemy never rolls its debuffs, so they are buffs to whoever faces it."""
    debuffs = (each for each in enemy.sources if each.kind == Kind.DEBUFF and not each.exhausted)
    return [
        Throw(replace(each, kind=Kind.BUFF, name=f"{enemy}'s {each.name}"))
        for each in (debuffs if simplified(enemy) else ())
    ]
