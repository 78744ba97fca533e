"""A turn's actions that are not attacks, and the GM's say over a place in the order."""

from typing import Any

from django import forms

from campaigns.core.context import Context
from campaigns.core.editing import edit
from campaigns.core.facts import Edited
from campaigns.core.forms import Chips, CommandForm, EditForm, Line, Number, Ref, about
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.core.visibility import EVERYONE
from characters.party.commands import require_control
from characters.rolldown import game
from characters.rolldown.combat import fights
from characters.rolldown.combat.facts import ActionTaken, TurnEnded
from characters.rolldown.combat.forms import fighter
from characters.rolldown.combat.models import UNDER_WAY, Combatant, Fight, Side
from characters.rolldown.combat.rules import turns


class ActionForm(CommandForm):
    submit = "Take the action"

    combatant = fighter()
    kind = Chips(
        choices=[("minor", "Minor"), ("major", "Major")],
        initial="minor",
        help_text="A minor action needs no roll, and a major one does: make that check next. "
        "A major action can be traded for two minor ones.",
    )
    what = Line("What is it?", 200, "Bar the door", required=False)


@command("Take an action", ActionForm, game.playing)
def action_spend(ctx: Context, *, combatant: Combatant, kind: str, what: str) -> None:
    """CBT-3, CBT-4."""
    require_control(ctx.seat, combatant.actor.record)
    fights.spend(ctx, combatant, major=kind == "major")
    ctx.announce(ActionTaken(str(combatant), kind == "major", what), EVERYONE)


@command("End the turn", about(combatant=fighter()), game.playing)
def turn_end(ctx: Context, *, combatant: Combatant) -> None:
    require_control(ctx.seat, combatant.actor.record)
    if not combatant.acting:
        raise Refused(f"It is not {combatant}'s turn.")
    ctx.announce(TurnEnded(combatant.actor.key, str(combatant)), EVERYONE)
    fights.end_turn(ctx, combatant)


@command("Carry on with the fight", about(fight=Ref(Fight, UNDER_WAY)), game.gm)
def fight_resume(ctx: Context, *, fight: Fight) -> None:
    """For when it is nobody's turn, as after everyone was down and one has come round."""
    fights.move_on(ctx, fight)
    if not ctx.events:
        raise Refused("Nobody is able to take a turn.")


class CombatantForm(EditForm):
    removal = "combatant_remove"
    removal_label = "Take out"

    combatant = fighter()
    initiative = Number("Initiative", 0, 60, required=False)
    major = Number("Major actions left", 0, 9)
    minor = Number("Minor actions left", 0, 9)
    done = forms.BooleanField(label="Has had this round's turn", required=False)
    side = Chips(choices=Side.choices)

    def prepare(self) -> None:
        if combatant := self.subject("combatant"):
            self.intro = f"{combatant}'s place in the fight."
            for name in () if combatant.takes_turns else ("initiative", "major", "minor", "done"):
                del self.fields[name]


@command("Change a combatant", CombatantForm, game.gm)
def combatant_edit(ctx: Context, *, combatant: Combatant, changes: dict[str, Any]) -> None:
    if (groups := changes.pop("initiative", None)) is not None:
        character = combatant.actor.is_character
        combatant.rank = turns.rank(groups, 0, is_character=character, arrival=combatant.pk)
        combatant.lost = 0
        moved = Edited(str(combatant), ["a new place in the order"])
        ctx.announce(moved, EVERYONE, topics=[combatant.topic])
    combatant.acting &= not changes.get("done")
    edit(ctx, combatant, changes)
    fights.move_on(ctx, combatant.fight)
