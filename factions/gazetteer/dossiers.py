"""Everything that one seat knows about some factions, read in a fixed number of queries."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Prefetch, QuerySet

from campaigns.core.models import Seat
from characters.rolldown.advancement.models import Arc, ArcStep
from factions.arcs.models import Goal, Pursuit
from factions.holdings import rules
from factions.holdings.models import Holding
from factions.ledger.models import Entry
from factions.roster.models import Faction
from factions.ties.models import Tie
from factions.turns.models import Leader


@dataclass
class Dossier:
    faction: Faction
    inside: bool  # Whether the seat runs it. Otherwise the lists hold only what is known.
    leaders: list[Leader] = field(default_factory=list)
    holdings: list[Holding] = field(default_factory=list)
    ties: list[Tie] = field(default_factory=list)
    pursuits: list[Pursuit] = field(default_factory=list)
    goals: list[Goal] = field(default_factory=list)
    plans: list[Entry] = field(default_factory=list)

    @property
    def has_parts(self) -> bool:
        return any((self.leaders, self.holdings, self.ties, self.pursuits, self.goals))

    @property
    def size(self) -> rules.Size:
        return rules.size_of(len(self.leaders))

    @property
    def strength(self) -> int:
        return rules.strength(holding.pool.source for holding in self.holdings)

    @property
    def worn(self) -> list[Holding]:
        return [holding for holding in self.holdings if holding.pool.source.steps_down]

    @property
    def under_way(self) -> list[Pursuit]:
        return [
            each for each in self.pursuits if each.arc.state in (Arc.State.OPEN, Arc.State.TOLD)
        ]

    @property
    def ended(self) -> list[Pursuit]:
        return [each for each in self.pursuits if each not in self.under_way]


def _rows(seat: Seat) -> dict[str, QuerySet[Any]]:
    steps = ArcStep.visible_to(seat).select_related("scheme__clock")
    return {
        "leaders": Leader.visible_to(seat),
        "holdings": Holding.visible_to(seat),
        "ties": Tie.visible_to(seat),
        "pursuits": Pursuit.visible_to(seat).prefetch_related(Prefetch("arc__steps", steps)),
        "goals": Goal.visible_to(seat),
        "plans": Entry.visible_to(seat).select_related("clock"),
    }


def compile_dossiers(
    seat: Seat, factions: Iterable[Faction], *parts: str, **fuller: QuerySet[Any]
) -> list[Dossier]:
    """Fill in the lists named by `parts`, and those for which a `fuller` query is given."""
    dossiers = {each.pk: Dossier(each, each.answers_to(seat)) for each in factions}
    usual = _rows(seat)
    for name, rows in ({name: usual[name] for name in parts} | fuller).items():
        for row in rows.filter(faction__in=dossiers):
            row.faction = dossiers[row.faction_id].faction
            getattr(dossiers[row.faction_id], name).append(row)
    return list(dossiers.values())
