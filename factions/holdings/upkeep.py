"""Gaining and wearing down resources, for commands and for a turn's effects."""

from typing import Any

from campaigns.core.context import Context
from campaigns.core.facts import Fact
from characters.rolldown.sheet.commands import give
from characters.rolldown.sheet.models import Actor, Pool
from characters.rolldown.sheet.rules import Change, Kind
from factions.roster.commands import report
from factions.roster.facts import FactionGiven
from factions.roster.models import Faction

from .models import Holding
from .rules import Sort


class FactionCollapsed(Fact):
    topics = ("factions",)
    icon = "flag-off"

    faction: str

    def sentence(self) -> str:
        return f"exhausted the last resource of {self.faction}, which is now inactive"


def keyed_pool(actor: Actor, kind: Kind, name: str, dice: tuple[int, int], key: str) -> Pool:
    """A drafted turn chooses the key, since its later items name the pool before it exists."""
    pool = give(actor, kind, name, dice)
    if key:
        pool.key = key
        pool.save()
    return pool


def hold(
    faction: Faction, name: str, sort: Sort, dice: tuple[int, int], key: str = "", **nature: Any
) -> Holding:
    pool = keyed_pool(faction.actor, Kind.RESOURCE, name, dice, key)
    nature.setdefault("singular", sort == Sort.FACILITY)
    return faction.holdings.create(pool=pool, sort=sort, **nature)


def add_resource(
    ctx: Context,
    faction: Faction,
    name: str,
    sort: Sort,
    dice: tuple[int, int] = (1, 4),
    **nature: Any,
) -> Holding:
    holding = hold(faction, name, sort, dice, **nature)
    news = f"a resource: {name} {holding.pool.source.dice}"
    ctx.announce(FactionGiven(faction.name, news), faction.insiders)
    return holding


def step_resource(ctx: Context, holding: Holding, by: int) -> Change:
    """Deplete or restore it, as far as it will go."""
    before = holding.pool.source.dice
    holding.pool.step(by)
    change = Change(str(holding), before, holding.pool.source.dice)
    if change.after != before:
        report(ctx, holding.faction, str(change))
        collapse_if_spent(ctx, holding.faction)
    return change


def is_spent(faction: Faction) -> bool:
    """R66: it has resources, and every one is exhausted."""
    held = faction.holdings.filter(archived=False, pool__archived=False).select_related("pool")
    return bool(held) and all(each.is_spent for each in held.prefetch_related("loans__pool"))


def collapse_if_spent(ctx: Context, faction: Faction) -> None:
    """FAC-10: it goes inactive at once. Only the GM revives or dissolves it."""
    faction.refresh_from_db(fields=["state"])
    if faction.state in (Faction.State.ACTIVE, Faction.State.DORMANT) and is_spent(faction):
        faction.state = Faction.State.INACTIVE
        faction.save(update_fields=["state"])
        ctx.announce(FactionCollapsed(faction.name), faction.insiders)
