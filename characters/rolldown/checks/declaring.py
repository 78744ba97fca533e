"""From a sheet to a hand. The roll and its odds both start here."""

from collections.abc import Iterable, Mapping

from campaigns.core.models import Seat
from characters.rolldown.house.models import DebuffTargets, Momentum, house_rules
from characters.rolldown.sheet.models import Actor
from characters.rolldown.sheet.rules import Kind, Source, read_dice

from . import rules
from .models import CALLED, Check, Difficulty
from .rules.hand import can_strain

# Stands in for the key of the pool that opposes a check, which may be a secret.
OPPOSING = "opposing"


def uncalled(seat: Seat, actor: Actor) -> Check:
    """A check that nobody called for, on the scene's terms. It is not saved yet."""
    scene = Difficulty.visible_to(seat).get()
    return Check(actor=actor, target=scene.target, minimum=scene.minimum, contested=scene.contested)


def declare(
    seat: Seat, check: Check, sources: list[Source], own: Iterable[rules.Throw]
) -> rules.Hand:
    """R1: debuffs, hindrance, contested dice and the purpose's own dice attach themselves."""
    debuffs = [each for each in sources if each.kind == Kind.DEBUFF and not each.exhausted]
    contested = list(rules.hindered(sources))
    if check.contested:
        contested.append(rules.hazard("Contested", *read_dice(check.contested)))
    if (pool := check.opposed_by) and pool.size and not pool.archived:
        name = f"{pool.actor}'s {pool}" if pool.readers.is_public else "Opposition"
        source = Source(OPPOSING, name, Kind.DEBUFF, pool.count, pool.size, pool.size)
        contested.append(rules.Throw(source))
    house = house_rules(seat)
    hand = rules.Hand(
        tuple(own),
        tuple(map(rules.Throw, debuffs)),
        tuple(contested),
        per_die=house.debuff_targets == DebuffTargets.PER_DIE,
        best_only=house.momentum == Momentum.BEST_ONLY,
        veiled=check.veiled,
    )
    return check.aim.dress(check, hand)


def last_roll(actor: Actor) -> Check | None:
    return actor.checks.filter(archived=False).exclude(CALLED).last()


def habit(hand: rules.Hand) -> dict[str, int]:
    """What is remembered of a pool. Pushing does lasting harm, so it is never repeated unasked."""
    return {each.source.key: each.paced for each in hand.own if not each.source.momentum}


def from_habit(sources: list[Source], paces: Mapping[str, int]) -> list[rules.Throw]:
    """A remembered pool as it is today, with whatever momentum is to hand.

    What the GM once allowed against the rules is left out, so that a player can always roll it.
    """
    usable = {source.key: source for source in sources if not source.exhausted}
    slots: dict[str, rules.Throw] = {}
    for source in (usable[key] for key in paces if key in usable):
        paced = min(paces[source.key], source.count - 1) if can_strain(source) else 0
        slot = source.kind if source.kind in rules.SLOTS else source.key
        slots.setdefault(slot, rules.Throw(source, paced))
    remembered = sorted(slots.values(), key=lambda each: list(Kind).index(each.source.kind))
    return remembered + [rules.Throw(source) for source in usable.values() if source.momentum]


def suggested(check: Check, sources: list[Source]) -> list[rules.Throw]:
    """The pool that the caller named, or else the last one of its kind, or else a guess.

    The stat that was asked for takes its slot, and an empty slot gets the best there is.
    """
    sources = list(filter(check.aim.suits(check), sources))
    guess, paces = check.aim.guess, dict.fromkeys(check.pool, 0)
    if not paces and (guess or not (check.called or check.purpose)):
        rolls = check.actor.checks.filter(archived=False).exclude(CALLED)
        last = (rolls.filter(purpose=check.purpose, stat=check.stat) if guess else rolls).last()
        paces = habit(last.result.hand) if last else {}
    stats = [each for each in sources if each.kind == Kind.STAT and not each.exhausted]
    asked = [each for each in stats if each.name == check.stat and not check.pool]
    guessed = guess(sources) if guess else []
    if paces:
        guessed = [each for each in guessed if each.kind == Kind.STAT]
    best = [] if paces else sorted(stats, key=lambda stat: -stat.count * stat.size)[:1]
    first, fallback = ({each.key: 0 for each in part} for part in (asked, guessed + best))
    return from_habit(sources, first | paces | fallback | paces)
