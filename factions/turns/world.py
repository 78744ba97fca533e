"""Between the tables and the pure turn: reading the world, and applying what it did."""

from django.db.models import Prefetch, QuerySet

from campaigns.core.context import Context
from campaigns.core.facts import Refreshed
from campaigns.core.models import Seat
from characters.rolldown import game
from characters.rolldown.advancement.models import Arc, ArcStep
from characters.rolldown.sheet.models import Pool
from factions.briefing.procedures import PROCEDURES, Procedure, applies
from factions.roster.models import Faction

from . import rules
from .models import Leader


def factions_in_full(seat: Seat) -> QuerySet[Faction]:
    steps = ArcStep.visible_to(seat).filter(done=False).select_related("scheme__clock")
    return (
        Faction.visible_to(seat)
        .select_related("actor")
        .prefetch_related(
            Prefetch("leaders", Leader.visible_to(seat)),
            Prefetch("actor__pools", Pool.visible_to(seat)),
            Prefetch("actor__arcs", Arc.visible_to(seat)),
            Prefetch("actor__arcs__steps", steps),
        )
    )


def freeze(seat: Seat) -> tuple[rules.Faction, ...]:
    return tuple(
        rules.Faction(
            faction.key,
            faction.name,
            leaders=tuple(leader.name for leader in faction.leaders.all()),
            resources=tuple(pool.source for pool in faction.actor.pools.all()),
            steps=tuple(
                _frozen(arc, step)
                for arc in faction.actor.arcs.all()
                for step in arc.steps.all()[:1]
            ),
        )
        for faction in factions_in_full(seat)
    )


def _frozen(arc: Arc, step: ArcStep) -> rules.Step:
    clock = step.scheme.clock
    return rules.Step(
        step.key, arc.title, step.text, step.scheme.portent, clock.key, clock.filled, arc.key
    )


PROCEDURES[game.KEY] = Procedure(
    "Faction turn",
    freeze,
    rules.play,
    when_idle="No faction has a leader to act. Add one in the World column of the table.",
)


@applies(rules.StepPool)
def step_pool(ctx: Context, effect: rules.StepPool) -> None:
    pool = Pool.visible_to(ctx.seat).get(key=effect.source.key)
    pool.step(effect.by)
    ctx.announce(Refreshed(), pool.readers, topics=[pool.topic])


@applies(rules.FinishStep)
def finish_step(ctx: Context, effect: rules.FinishStep) -> None:
    step = ArcStep.visible_to(ctx.seat).get(key=effect.step)
    step.done = True
    step.save()
