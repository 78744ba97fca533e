"""TRV-4: the check at the end of a forced march."""

from campaigns.core.context import Context
from characters.rolldown.checks.commands import call_for
from characters.rolldown.checks.models import Check
from characters.rolldown.checks.purposes import purpose
from characters.rolldown.combat.rules.pools import Guess
from characters.rolldown.hazards import growth
from characters.rolldown.hazards.rules import Need
from characters.rolldown.house.models import HouseRules
from characters.rolldown.sheet.commands import give
from characters.rolldown.sheet.rules import Kind, unconscious

from . import rules
from .facts import MarchBotched
from .models import Journey

MARCH = "march"
ANKLE, BEHIND, RAVENOUS = "ankle", "behind", "ravenous"
COSTS = {
    ANKLE: "A twisted ankle: Injured 1d4",
    BEHIND: "Reach camp two hours late",
    RAVENOUS: "Eat an extra day's rations",
}


def call_march(ctx: Context, journey: Journey) -> None:
    """The unconscious are carried."""
    walking = [each.actor for each in journey.party() if not unconscious(each.actor.sources)]
    for actor in walking:
        exhaustion = growth.wanting(ctx.seat, actor, Need.REST)
        exhaustion.unmet, exhaustion.lack = True, 1
        growth.shift(ctx, exhaustion)
    call_for(
        ctx,
        walking,
        purpose=MARCH,
        subject=journey.key,
        intent="Keep up the forced march",
        stat="Grit",
        target=rules.MARCH_TARGET,
        minimum=rules.MARCH_MINIMUM,
    )


def _setbacks(check: Check) -> dict[str, str]:
    """Gear is named by its key."""
    worn = {each.source.key: each.after for each in check.bill.wear}
    carried = (worn.get(each.key, each) for each in check.actor.sources if each.kind == Kind.ITEM)
    gear = [each for each in carried if not (each.exhausted or each.consumable)]
    costs = {each.key: f"{each.name} loses a step" for each in gear} | COSTS
    if check.actor.rations < 1 or not HouseRules.objects.get(room=check.room_id).scarcity:
        del costs[RAVENOUS]
    return costs


def _foretell(check: Check) -> str:
    return "No worse for the march" if check.result.succeeded else "A step of Exhaustion"


@purpose(
    MARCH,
    setbacks=_setbacks,
    foretell=_foretell,
    guess=Guess(["Grit"], ["athletic", "endur", "surviv"], ["boots"]),
)
def _marched(ctx: Context, check: Check) -> None:
    """R46: a top face has grown Exhaustion already, and a failure grows it again."""
    actor = check.actor
    if not check.result.succeeded:
        growth.shift(ctx, growth.wanting(ctx.seat, actor, Need.REST), 1)
    if not check.result.botched:
        return
    setback = check.details["setback"]
    gear = actor.pools.filter(key=setback).first()
    cost = f"{gear} loses a step" if gear else COSTS[setback]
    ctx.announce(MarchBotched(str(actor), cost), check.readers)
    if setback == ANKLE:
        give(actor, Kind.DEBUFF, "Injured", rules.INJURY_DICE)
    elif setback == RAVENOUS:
        actor.rations -= 1
        actor.save()
    elif gear:
        gear.step(-1)
