"""Dice that are kept for one piece of work, and offered in no other roll.

The work is named by its key, which is also the `subject` of its checks. A purpose brings them into
a roll with `dress`.
"""

from django.db.models import QuerySet

from dice.steps import step

from .commands import give
from .models import Actor, Pool
from .rules import Kind

MOST_LEARNED = 12


def kept(actor: Actor, subject: str) -> QuerySet[Pool]:
    return actor.pools.filter(kept_for=subject, archived=False)


def release(actor: Actor, subject: str) -> None:
    """The work is over. Gear goes back in the pack, and its buffs end."""
    for pool in kept(actor, subject):
        pool.kept_for, pool.archived = "", pool.kind != Kind.ITEM
        pool.save()


def learn_from_failure(actor: Actor, subject: str, name: str) -> Pool:
    """R25: a fruitless session gives its work a momentum die, or makes it a size larger."""
    pool = kept(actor, subject).filter(kind=Kind.BUFF, name=name).first()
    if pool is None:
        return give(actor, Kind.BUFF, name, (1, 4), kept_for=subject)
    pool.resize(max(pool.size, step(pool.size, 1, MOST_LEARNED)))
    return pool
