from campaigns.core.context import Context
from campaigns.core.forms import CommandForm, Number, Ref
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
