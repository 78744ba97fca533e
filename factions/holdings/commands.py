from campaigns.core import outcomes
from campaigns.core.context import Context
from campaigns.core.forms import CommandForm, Number, Pick, Ref
from campaigns.core.runner import command
from characters.rolldown import game

from .models import Holding
from .upkeep import step_resource


class StepForm(CommandForm):
    holding = Ref(Holding)
    by = Number("Steps", -6, 6)


@command("Step a faction's resource", StepForm, game.gm)
def resource_step(ctx: Context, *, holding: Holding, by: int) -> None:
    step_resource(ctx, holding, by)


class StepOutcomeForm(CommandForm):
    holding = Pick(Holding, label="Resource", describe=lambda each: f"{each.faction}: {each}")
    by = Number("Steps", -6, 6, initial=-1)


outcomes.register(
    outcomes.Outcome(
        "resource_step",
        "Step a faction’s resource",
        StepOutcomeForm,
        lambda holding, by: f"{holding.faction}, {holding}: {by:+}",
    )
)
