from typing import Any

from campaigns.core.context import Context
from campaigns.core.editing import edit, put_away
from campaigns.core.forms import EditForm, Line, Ref, about
from campaigns.core.runner import command
from characters.rolldown import game
from factions.arcs.models import Goal
from factions.roster.facts import FactionGiven
from factions.roster.forms import FactionForm
from factions.roster.models import Faction


class GoalForm(FactionForm):
    submit = "Add the goal"

    text = Line("In the long run it wants to", 200, "Never pay a toll again")


@command("New goal", GoalForm, game.gm)
def faction_goal_add(ctx: Context, *, faction: Faction, text: str) -> None:
    faction.goals.create(text=text)
    ctx.announce(FactionGiven(faction.name, f"a goal: {text}"), faction.insiders)


class GoalEditForm(EditForm):
    removal = "faction_goal_remove"

    goal = Ref(Goal)
    text = Line("In the long run it wants to", 200)


@command("Change a goal", GoalEditForm, game.gm)
def faction_goal_edit(ctx: Context, *, goal: Goal, changes: dict[str, Any]) -> None:
    edit(ctx, goal, changes)


@command("Drop a goal", about(goal=Goal), game.gm)
def faction_goal_remove(ctx: Context, *, goal: Goal) -> None:
    put_away(ctx, goal)
