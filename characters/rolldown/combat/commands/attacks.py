"""Attacking: in one tap with the usual pool, from the roll screen, or as a simplified enemy."""

from typing import Any

from campaigns.core.context import Context
from campaigns.core.forms import Ref, about
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.core.visibility import EVERYONE
from characters.party.commands import require_control
from characters.rolldown import game
from characters.rolldown.checks import declaring
from characters.rolldown.checks.commands.calling import call_for
from characters.rolldown.checks.commands.rolling import check_roll
from characters.rolldown.checks.models import Check
from characters.rolldown.combat import attacking, fights, harm
from characters.rolldown.combat.forms import AimedForm, fighter
from characters.rolldown.combat.models import Combatant, Strike, simplified
from characters.rolldown.combat.rules import damage
from characters.rolldown.sheet.models import Actor


def _commit(ctx: Context, actor: Actor, victim: Combatant) -> None:
    require_control(ctx.seat, actor.record)
    if victim.actor_id == actor.pk:
        raise Refused("Choose someone else to attack.")
    with ctx.overridable(EVERYONE):
        if victim.down == "defeated":
            raise Refused(f"{victim} is defeated already.")
    if (attacker := fights.combatant_of(ctx.seat, actor)) is None:
        raise Refused(f"{actor} is not in this fight.")
    with ctx.overridable(EVERYONE):
        if not simplified(actor) and (vehicle := attacker.vehicle(attacker.fight.order())):
            raise Refused(f"{actor} is piloting {vehicle}. Use a fixed weapon, or split attention.")
    fights.spend_major(ctx, actor)


def _pass_the_turn(ctx: Context, actor: Actor) -> None:
    """The GM's creatures do not wait for a defence, so several players can be rolling at once."""
    attacker = fights.combatant_of(ctx.seat, actor)
    if attacker and attacker.acting and not (attacker.major or actor.is_character):
        fights.end_turn(ctx, attacker)


class AttackForm(AimedForm):
    def declared(self, actor: Actor) -> Check | None:
        victim = self.subject("victim")
        return attacking.declared(self.seat, actor, victim.actor) if victim else None

    def arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        aim = {"victim": data["victim"], "category": data.get("category", damage.PHYSICAL)}
        return super().arguments() | aim


@command("Attack", AttackForm, game.playing, undoable=False)
def attack_roll(
    ctx: Context, *, check: Check, victim: Combatant, category: str, **dice: Any
) -> Check:
    _commit(ctx, check.actor, victim)
    if simplified(check.actor):
        raise Refused(f"{check.actor} is simplified. Whoever it attacks does the rolling.")
    check.details["category"] = category
    check_roll(ctx, check=check, **dice)
    _pass_the_turn(ctx, check.actor)
    return check


@command(
    "Attack as usual",
    about(actor=Actor, victim=fighter(), strike=Ref(Strike, required=False)),
    game.playing,
    undoable=False,
)
def attack_repeat(ctx: Context, *, actor: Actor, victim: Combatant, strike: Strike | None) -> Check:
    """With the pool, and the kind of damage, of the last attack."""
    check = attacking.declared(ctx.seat, actor, victim.actor)
    last = actor.checks.filter(purpose=attacking.ATTACK).last()
    category = last.details["category"] if last else damage.PHYSICAL
    if strike:
        check.intent, category = f"{strike}, at {victim}", strike.category
    own = declaring.suggested(check, actor.sources)
    return attack_roll(ctx, check=check, victim=victim, category=category, own=own)


@command("An enemy attacks", about(strike=Strike, victim=fighter(required=False)), game.gm)
def enemy_attack(ctx: Context, *, strike: Strike, victim: Combatant | None) -> list[Check]:
    """CBT-6: a simplified enemy rolls nothing. Its victim, or the whole other side, defends."""
    enemy = strike.actor
    block, attacker = simplified(enemy), fights.combatant_of(ctx.seat, enemy)
    if block is None or attacker is None:
        raise Refused(f"{enemy} is not a simplified enemy in this fight.")
    victims = [victim] if victim else attacker.foes(attacker.fight.order())
    if not victims:
        raise Refused(f"{enemy} has nobody left to attack.")
    _commit(ctx, enemy, victims[0])
    defences = call_for(
        ctx,
        [each.actor for each in victims if not simplified(each.actor)],
        target=strike.target,
        minimum=strike.minimum,
        intent=f"Defend against {enemy}: {strike}",
        purpose=attacking.DEFENCE,
        details={"foe": enemy.key},
        veiled=block.is_veiled,
    )
    for each in victims:
        if simplified(each.actor):  # R16: it rolls no defence, so falls short by the whole minimum.
            harm.deal(ctx, each.actor, strike.minimum, by=enemy)
    _pass_the_turn(ctx, enemy)
    return defences
