from typing import Any

from campaigns.core.context import Context
from campaigns.core.forms import Chips
from campaigns.core.runner import command
from characters.reforged import game as reforged
from characters.reforged.loops.rules import TRACK
from factions.forecast.models import Forecast
from factions.forecast.rules import ledger
from factions.roster.models import MOST_REACH

from .asking import TrialForm, try_out


class VeilForm(TrialForm):
    veil = Chips(label="Veil", choices=[(n, n) for n in range(TRACK)], coerce=int)


@command("Try another Veil", VeilForm, reforged.gm, undoable=False)
def forecast_veil(ctx: Context, *, latest: Forecast, veil: int) -> None:
    change = f"Veil: {latest.world.veil.holds} → {veil}"
    try_out(ctx, latest, ledger.with_veil(latest.world, veil), change)


class ReachForm(TrialForm):
    faction = Chips(label="Faction")
    reach = Chips(label="Reach", choices=[(n, n) for n in range(1, MOST_REACH + 1)], coerce=int)

    def offer(self, world: Any) -> dict[str, list[Any]]:
        reaches = {each.plan.faction: each.plan.reach for each in world.entries if each.plan}
        return {"faction": [(name, f"{name} ({reach})") for name, reach in reaches.items()]}


@command("Try another Reach", ReachForm, reforged.gm, undoable=False)
def forecast_reach(ctx: Context, *, latest: Forecast, faction: str, reach: int) -> None:
    try_out(
        ctx, latest, ledger.with_reach(latest.world, faction, reach), f"{faction}: Reach {reach}"
    )
