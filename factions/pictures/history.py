"""Each faction's strength: today, and over the turns so far."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.core.models import Seat
from characters.rolldown import game
from characters.rolldown.advancement.models import ArcStep
from factions.holdings.models import Holding
from factions.holdings.rules import strength
from factions.ledger.models import Entry
from factions.roster.models import Faction

from .charts import Series
from .models import Reading

MOST_TURNS = 52


@dataclass(frozen=True)
class History:
    labels: list[str]
    strength: list[Series]
    progress: list[Series]


def measure(seat: Seat, factions: Sequence[Faction]) -> list[Reading]:
    """Unsaved readings of this moment."""
    sources, progress = defaultdict(list), Counter[int | None]()
    by_dice = game.seated(seat)
    if by_dice:
        for holding in Holding.visible_to(seat).filter(faction__in=factions):
            sources[holding.faction_id].append(holding.pool.source)
        done = ArcStep.visible_to(seat).filter(done=True, arc__pursuit__faction__in=factions)
        progress.update(done.values_list("arc__pursuit__faction", flat=True))
    else:
        plans = Entry.visible_to(seat).filter(faction__in=factions)
        for faction, segments in plans.values_list("faction", "clock__filled"):
            progress[faction] += segments
    return [
        Reading(
            faction=each,
            strength=strength(sources[each.pk]) if by_dice else each.reach,
            progress=progress[each.pk],
        )
        for each in factions
    ]


def history(seat: Seat, factions: Sequence[Faction]) -> History | None:
    """For factions that the seat runs. It ends with today, and there is none before a turn."""
    stored = {
        (r.faction_id, r.turn): r for r in Reading.visible_to(seat).filter(faction__in=factions)
    }
    turns = sorted({turn for _, turn in stored})[-MOST_TURNS:]
    if not any(turns):
        return None
    rows = [
        (now.faction, [*(stored.get((now.faction.pk, turn)) for turn in turns), now])
        for now in measure(seat, factions)
    ]
    for faction, readings in rows:
        if faction.state == Faction.State.DISSOLVED:
            readings[-1] = None

    def series(figure: str) -> list[Series]:
        return [
            Series(faction.name, [getattr(each, figure, None) for each in readings])
            for faction, readings in rows
            if any(readings)
        ]

    return History([*map(str, turns), "Now"], series("strength"), series("progress"))
