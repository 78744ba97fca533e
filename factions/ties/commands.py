from typing import Any

from campaigns.core.context import Context
from campaigns.core.editing import edit, put_away
from campaigns.core.forms import EditForm, Line, Ref, about
from campaigns.core.runner import command
from characters.rolldown import game
from characters.rolldown.sheet.forms import Dice
from factions.holdings.forms import PoolFields
from factions.roster.forms import Switch
from factions.roster.models import Faction

from .forms import WhomForm, stance_field
from .models import Tie
from .relating import LONGEST_NAME, add_tie, answer
from .rules import Stance

RIVAL = "A rival, which it attacks when it has nothing better to do"


class TieForm(WhomForm):
    submit = "Add the relationship"

    dice = Dice("Dice", "1d4")
    rival = Switch(RIVAL)
    mutual = Switch("The other faction feels the same", initial=True)


@command("New relationship", TieForm, game.gm)
def tie_add(
    ctx: Context,
    *,
    faction: Faction,
    whom: Faction | str,
    stance: Stance,
    dice: tuple[int, int],
    rival: bool,
    mutual: bool,
) -> Tie:
    tie = add_tie(ctx, faction, whom, stance, dice, rival=rival)
    if mutual:
        answer(tie)
    return tie


class TieEditForm(EditForm, PoolFields):
    removal = "tie_remove"
    field_order = ["tie", "name", "stance", "rival"]

    tie = Ref(Tie)
    name = Line("With", LONGEST_NAME)
    stance = stance_field()
    rival = Switch(RIVAL)

    def prepare(self) -> None:
        if tie := self.subject("tie"):
            self.intro = f"How {tie.faction} stands with {tie}."
            self.start_from(tie.pool)
            del self.fields["name" if tie.other else "rival"]


@command("Change a relationship", TieEditForm, game.gm)
def tie_edit(ctx: Context, *, tie: Tie, changes: dict[str, Any]) -> None:
    name = f"{tie.faction}'s relationship with {tie}"
    edit(ctx, tie.pool, PoolFields.taken_from(changes), name=name)
    edit(ctx, tie, changes, name=name)


@command("End a relationship", about(tie=Tie), game.gm)
def tie_remove(ctx: Context, *, tie: Tie) -> None:
    tie.pool.archive()
    put_away(ctx, tie)
