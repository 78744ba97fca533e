"""A fight to test with: heroes, and enemies with loaded dice."""

from campaigns.core.facts import Refreshed
from campaigns.core.visibility import EVERYONE
from characters.rolldown.checks.models import OPEN, Check
from characters.rolldown.combat.models import Combatant, Creature, Fight, Harm


def add(table, name="Goblin", count=1, **how):
    pick = f"{Creature.named(table.gm, name).key}:{count}"
    return table.do(table.gm, "enemies_add", pick=pick, **how)


def fight_of(table):
    return table.find(Fight, over=False)


def fighter(table, name):
    return table.find(Combatant, actor__record__name=name, fight__over=False)


def line_up(table, *names):
    """Skip the rolls, and begin round 1 with these going first, in this order."""
    fight, places = fight_of(table), {name: place for place, name in enumerate(names)}
    order = [each for each in fight.order() if each.takes_turns]
    order.sort(key=lambda each: (places.get(str(each), len(names)), each.pk))
    with table.arranging() as ctx:
        for groups, each in enumerate(reversed(order), 1):
            each.rank, each.lost, each.acting = [-groups, 0, 0, each.pk], 0, each is order[0]
            each.save()
        fight.round = 1
        fight.save()
        ctx.announce(Refreshed(), EVERYONE, topics=[fight.topic])


def acting(table):
    return [str(each) for each in fight_of(table).order() if each.acting]


def open_check(actor):
    return Check.objects.get(OPEN, actor=actor, archived=False)


def harm_to(actor):
    return Harm.objects.get(victim=actor, archived=False)


def worn(actor):
    pools = actor.pools.model.objects.filter(actor=actor)
    return {pool.name: pool.size for pool in pools if pool.size != pool.maximum}
