from typing import Any

from django.db.models import Q

from campaigns.core import outcomes
from campaigns.core.context import Context, subscribe
from campaigns.core.editing import edit, put_away
from campaigns.core.forms import CommandForm, EditForm, Number, Pick, Ref, about
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from characters.rolldown import game
from characters.rolldown.checks.facts import OppositionWorn
from characters.rolldown.sheet.forms import Dice
from factions.roster.forms import FactionForm, Switch
from factions.roster.models import Faction

from .forms import PoolFields, ResourceFields, StrongholdFields
from .models import Holding
from .upkeep import add_resource, collapse_if_spent, step_resource


class ResourceForm(FactionForm, ResourceFields, StrongholdFields):
    submit = "Add the resource"
    field_order = ["name", "dice", "sort", "housed_in"]

    dice = Dice("Dice", "2d6")


@command("New resource", ResourceForm, game.gm)
def resource_add(ctx: Context, *, faction: Faction, **resource: Any) -> Holding:
    return add_resource(ctx, faction, **resource)


class ResourceEditForm(EditForm, ResourceFields, PoolFields, StrongholdFields):
    removal = "resource_remove"
    field_order = ["holding", "name", "count", "size", "maximum", "sort", "housed_in"]

    holding = Ref(Holding)
    singular = Switch("A single thing, which is only lent whole")

    def prepare(self) -> None:
        if holding := self.subject("holding"):
            self.narrow("housed_in", Q(faction=holding.faction) & ~Q(pk=holding.pk))
            self.start_from(holding.pool)


@command("Change a resource", ResourceEditForm, game.gm)
def resource_edit(ctx: Context, *, holding: Holding, changes: dict[str, Any]) -> None:
    name = f"{holding.faction}'s {holding}"
    if changes.get("stronghold") is False and holding.rooms.filter(archived=False).exists():
        raise Refused(f"Other facilities are inside {holding}. Move them out first.")
    edit(ctx, holding.pool, PoolFields.taken_from(changes), name=name)
    edit(ctx, holding, changes, name=name)
    collapse_if_spent(ctx, holding.faction)


@command("Put a resource away", about(holding=Holding), game.gm)
def resource_remove(ctx: Context, *, holding: Holding) -> None:
    if holding.loan:
        raise Refused(f"{holding} is on loan. Have it returned first.")
    holding.pool.archive()
    put_away(ctx, holding)
    collapse_if_spent(ctx, holding.faction)


class StepForm(CommandForm):
    holding = Ref(Holding)
    by = Number("Steps", -6, 6)


@command("Step a faction's resource", StepForm, game.gm)
def resource_step(ctx: Context, *, holding: Holding, by: int) -> None:
    step_resource(ctx, holding, by)


@subscribe(OppositionWorn, game.KEY)
def collapse_under_opposition(ctx: Context, fact: OppositionWorn) -> None:
    """A resource that opposed a character's roll may have been its faction's last."""
    spent = Faction.objects.filter(room=ctx.room, archived=False, holdings__pool__size=0)
    for faction in spent.distinct():
        collapse_if_spent(ctx, faction)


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
