"""Reading the tables into the frozen world that a turn is played on."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import msgspec

from campaigns.core.models import Seat
from characters.rolldown.advancement.models import Arc, ArcStep
from characters.rolldown.advancement.rules import STEP_PRICES, Stage
from characters.rolldown.crafting.rules import TIERS
from characters.rolldown.house.models import DebuffTargets, FactionRest, house_rules
from characters.rolldown.sheet.models import Pool
from characters.rolldown.sheet.rules import Kind, read_dice
from factions.arcs.models import Goal
from factions.holdings.models import Holding
from factions.holdings.rules import Sort
from factions.loans.models import Loan
from factions.orders.models import Conduct, Memory, Order, RedLine
from factions.roster.models import STANDING, Faction
from factions.ties.models import Tie

from .models import Leader
from .rules import state

T = TypeVar("T")


def owed(turns: int = 1, then: Sequence[Any] = ()) -> int:
    """How many turns a draft holds: its own, and `then` those that fell due while it waited."""
    return turns + sum(owed(**terms) for terms in then)


def freeze(seat: Seat, **terms: Any) -> state.World:
    """In a fixed number of queries. The `terms` are those of `owed`."""
    tables, house = _Tables(seat), house_rules(seat)
    return state.World(
        tuple(map(tables.faction, tables.factions)),
        tuple(map(_red_line, RedLine.in_full(seat))),
        owed(**terms),
        house.faction_rest == FactionRest.WHOLE_TURN,
        house.debuff_targets == DebuffTargets.PER_DIE,
    )


def _by(owner: Callable[[T], int], rows: Iterable[T]) -> dict[int, list[T]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[owner(row)].append(row)
    return grouped


class _Tables:
    def __init__(self, seat: Seat) -> None:
        factions = Faction.visible_to(seat).filter(STANDING, actor__isnull=False)
        self.factions = list(factions.select_related("actor", "conduct", "memory").order_by("pk"))
        leaders = list(Leader.visible_to(seat))
        actors = [f.actor.pk for f in self.factions] + [each.actor_id for each in leaders]
        arcs = Arc.visible_to(seat).filter(state__in=[Arc.State.OPEN, Arc.State.TOLD])
        steps = ArcStep.visible_to(seat).filter(arc__in=arcs, scheme__isnull=False)
        loans = Loan.visible_to(seat).select_related("holding__faction", "holding__pool")

        def of_faction(rows: Iterable[Any]) -> dict[int, list[Any]]:
            return _by(lambda row: row.faction_id, rows)

        self.leaders, self.goals = of_faction(leaders), of_faction(Goal.visible_to(seat))
        self.ties = of_faction(Tie.visible_to(seat))
        self.orders = of_faction(Order.in_full(seat).filter(spent=False))
        self.pools = _by(lambda row: row.actor_id, Pool.visible_to(seat).filter(actor__in=actors))
        self.arcs = _by(lambda row: row.actor_id, arcs)
        self.steps = _by(lambda row: row.arc_id, steps.select_related("scheme__clock"))
        self.holdings = {each.pool_id: each for each in Holding.in_full(seat)}
        self.loans = {loan.pool_id: loan for loan in loans}

    def faction(self, faction: Faction) -> state.Faction:
        pools, pk = self.pools[faction.actor.pk], faction.pk
        conduct = getattr(faction, "conduct", None) or Conduct()
        memory = getattr(faction, "memory", None) or Memory()
        frozen = state.Faction(
            faction.key,
            faction.name,
            tuple(self._leader(each) for each in self.leaders[pk] if each.branch or each.serves),
            tuple(self._resource(pool) for pool in pools if pool.kind == Kind.RESOURCE),
            tuple(
                state.Tie(tie.pool.source, tie.other.key if tie.other else "", tie.rival)
                for tie in self.ties[pk]
            ),
            tuple(pool.source for pool in pools if pool.kind in (Kind.BUFF, Kind.DEBUFF)),
            tuple(map(self._arc, self.arcs[faction.actor.pk])),
            tuple(map(_order, self.orders[pk])),
            tuple(memory.grudges),
            faction.actor.xp,
            dormant=faction.state == Faction.State.DORMANT,
            mode=state.Mode(conduct.mode),
            reveals=conduct.reveals,
            known=faction.audience.is_public,
            goal=next((goal.text for goal in self.goals[pk]), ""),
            memory=msgspec.convert(memory.deeds, tuple[state.Deed, ...]),
        )
        fallen = faction.state == Faction.State.INACTIVE or frozen.is_spent
        return msgspec.structs.replace(frozen, fallen=fallen)

    def _leader(self, leader: Leader) -> state.Leader:
        pools = self.pools[leader.actor_id] if leader.actor_id else []
        sheet = (pool.source for pool in pools if pool.kind in (Kind.STAT, Kind.SKILL, Kind.DEBUFF))
        branch = leader.branch.key if leader.branch else ""
        return state.Leader(leader.key, str(leader), tuple(sheet), branch, leader.is_player)

    def _resource(self, pool: Pool) -> state.Resource:
        if held := self.holdings.get(pool.pk):
            home = held.housed_in.pool.key if held.housed_in else ""
            return state.Resource(pool.source, Sort(held.sort), held.stronghold, home, held.lent)
        if loan := self.loans.get(pool.pk):
            lender = loan.holding.faction.key, loan.holding.pool.key
            return state.Resource(pool.source, borrowed_from=lender)
        return state.Resource(pool.source)

    def _arc(self, arc: Arc) -> state.Arc:
        steps = self.steps[arc.pk]
        told = arc.state == Arc.State.TOLD
        ahead = tuple(_step(step) for step in steps if not (step.done or told))
        behind = next((step.text for step in reversed(steps) if step.done), "")
        return state.Arc(arc.key, arc.title, ahead, behind, told)


def _step(step: ArcStep) -> state.Step:
    scheme, clock = step.scheme, step.scheme.clock
    return state.Step(
        step.key,
        step.text,
        clock.key,
        clock.filled,
        clock.segments,
        scheme.portent,
        STEP_PRICES.get(Stage(step.stage), 0),
        step.stage == Stage.RESOLUTION,
        scheme.reserved,
    )


def _order(order: Order) -> state.Order:
    def key(row: Any) -> str:
        return row.key if row else ""

    project = None
    if clock := order.clock:
        tier = TIERS[order.tier]
        yields = read_dice(tier.dice)
        project = state.Project(
            clock.key, clock.segments, tier.target, yields, clock.filled, order.stronghold
        )
    leader = order.leader
    return state.Order(
        state.Action(order.action),
        order.key,
        order.standing,
        # An order outlives the leader that it was meant for.
        leader.key if leader and leader.serves and not leader.archived else "",
        key(order.other or order.borrower),
        key(order.resource),
        key(order.arc),
        str(order.borrower or order.name),
        Sort(order.sort) if order.sort else None,
        project,
        tuple(order.pool),
        order.target,
        order.minimum,
    )


def _red_line(line: RedLine) -> state.RedLine:
    named = line.faction or line.resource or line.arc
    return state.RedLine(str(line), named.key if named else "", line.words)
