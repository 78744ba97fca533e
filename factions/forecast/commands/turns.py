from typing import Any

from django import forms

from campaigns.core.context import Context
from campaigns.core.forms import Chips
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.core.words import counted
from characters.rolldown import game as rolldown
from dice.steps import LADDER
from factions.forecast.models import Forecast
from factions.forecast.rules import turns
from factions.turns.rules.effects import board_of
from factions.turns.rules.state import Action, Order

from .asking import TrialForm, try_out

AUTOPILOT, PAUSED = "autopilot", "paused"
TRIED_ORDERS = {
    Action.ATTACK.value: "Attack",
    Action.ADVANCE.value: "Pursue an arc",
    Action.REPLENISH.value: "Replenish",
    Action.RECRUIT.value: "Recruit",
    Action.BUILD.value: "Build",
    Action.BEFRIEND.value: "Befriend",
    AUTOPILOT: "Autopilot",
    PAUSED: "Lie low",
}


class OrdersForm(TrialForm):
    faction = Chips(label="Faction")
    action = Chips(label="Every turn", choices=TRIED_ORDERS, initial=Action.ADVANCE.value)
    other = Chips(label="Whom, to attack or befriend", required=False)

    def offer(self, world: Any) -> dict[str, list[Any]]:
        standing = [(each.key, each.name) for each in world.factions if not each.fallen]
        return {"faction": standing, "other": standing}


@command("Try other orders", OrdersForm, rolldown.gm, undoable=False)
def forecast_orders(
    ctx: Context, *, latest: Forecast, faction: str, action: str, other: str
) -> None:
    board, told = board_of(latest.world), TRIED_ORDERS[action].lower()
    if action not in (Action.ATTACK, Action.BEFRIEND):
        other = ""
    elif other in ("", faction):
        raise Refused(f"Choose another faction for {board[faction].name} to {told}.")
    else:
        told += f" {board[other].name}"
    order = None if action in (AUTOPILOT, PAUSED) else Order(Action(action), other=other)
    world = turns.with_orders(latest.world, faction, order, paused=action == PAUSED)
    try_out(ctx, latest, world, f"{board[faction].name}: {told}")


class WeakenForm(TrialForm):
    resource = forms.ChoiceField(label="Resource")
    steps = Chips(
        label="Loses",
        choices=[*((n, counted(n, "step")) for n in (1, 2, 3)), (len(LADDER), "Everything")],
        coerce=int,
        initial=2,
    )

    def offer(self, world: Any) -> dict[str, list[Any]]:
        def sources(faction: Any) -> list[tuple[str, str]]:
            held = (each.source for each in faction.resources if not each.source.exhausted)
            return [(source.key, f"{source.name} {source.dice}") for source in held]

        return {"resource": [(each.name, sources(each)) for each in world.factions]}


@command("Try a weakened resource", WeakenForm, rolldown.gm, undoable=False)
def forecast_weaken(ctx: Context, *, latest: Forecast, resource: str, steps: int) -> None:
    owner = next(each for each in latest.world.factions if each.resource(resource))
    source = owner.resource(resource).source
    change = f"{source.name} ({owner.name}): {source.dice} → {source.stepped(-steps).dice}"
    try_out(ctx, latest, turns.weakened(latest.world, resource, steps), change)
