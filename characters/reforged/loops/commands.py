from typing import Any

from django.db.models import Q

from campaigns.core.context import Context
from campaigns.core.editing import edit
from campaigns.core.forms import Chips, EditForm, Line, Number, Ref
from campaigns.core.models import Seat
from campaigns.core.runner import command
from characters.party.commands import CharacterForm, bring_in
from characters.party.models import Character
from characters.reforged import game
from characters.reforged.traces.commands import attach_to_loop

from . import rules
from .models import Loop, Sheet

PERSONAL = (Loop.Kind.SLEEPER, Loop.Kind.AWAKENED)


class ReforgedCharacterForm(CharacterForm):
    headings = {
        "sleeper": "Sleeper Loop: the life the City sees",
        "awakened": "Awakened Loop: the life behind the Veil",
    }

    split = Chips(
        label="Loop Dice: Sleeper / Awakened",
        choices=[(index, f"{a} / {b}") for index, (a, b) in enumerate(rules.STARTING_DICE)],
        coerce=int,
        initial=0,
    )
    sleeper = Line("Who are you by day?", 60, "Night-bus driver")
    sleeper_hook = Line("Hook: what drags you in", 80, "One last fare", half=True)
    sleeper_edge = Line("Edge: what gets you out", 80, "Every back street", half=True)
    sleeper_source = Line("Source: what it costs", 40, "Patience", half=True)
    sleeper_reset = Line("Reset: how you recover", 80, "Depot breakfast", half=True)
    awakened = Line("What have you become?", 60, "Ferryman of the lost")
    awakened_hook = Line("Hook: what drags you in", 80, "A coin, still cold", half=True)
    awakened_edge = Line("Edge: what gets you out", 80, "The stop off the map", half=True)
    awakened_source = Line("Source: what it costs", 40, "Memory", half=True)
    awakened_reset = Line("Reset: how you recover", 80, "Old photographs", half=True)


@command("New character", ReforgedCharacterForm, game.playing)
def reforged_character_add(
    ctx: Context, *, name: str, concept: str, split: int, player: Seat | None = None, **words: str
) -> Character:
    character = bring_in(ctx, name, concept, player)
    Sheet.objects.create(character=character)
    resonance = Loop.visible_to(ctx.seat).get(kind=Loop.Kind.GROUP).dice
    for kind, dice in zip(PERSONAL, rules.STARTING_DICE[split], strict=True):
        loop = Loop.objects.create(
            holder=character,
            kind=kind,
            name=words[kind],
            dice=max(dice, resonance),  # D18
            source_name=words[f"{kind}_source"],
            source_level=rules.STARTING_SOURCE,
            source=rules.STARTING_SOURCE,
            reset=words[f"{kind}_reset"],
        )
        attach_to_loop(loop, hook=words[f"{kind}_hook"], edge=words[f"{kind}_edge"])
    return character


class LoopEditForm(EditForm):
    loop = Ref(Loop, Q(kind__in=PERSONAL))
    name = Line("Name", 60, half=True)
    dice = Number("Loop Dice", 1, rules.MAX_LEVEL)
    source_name = Line("Source", 40, half=True)
    reset = Line("Reset", 80, half=True)
    source = Number("Source left", 0, rules.MAX_LEVEL)
    source_level = Number("Source maximum", 1, rules.MAX_LEVEL)


@command("Change a Loop", LoopEditForm, game.gm)
def loop_edit(ctx: Context, *, loop: Loop, changes: dict[str, Any]) -> None:
    edit(ctx, loop, changes)


class TallyEditForm(EditForm):
    sheet = Ref(Sheet)
    cuts = Number("Cuts", 0, 999)
    scars = Number("Scars", 0, 999)


@command("Change Cuts and Scars", TallyEditForm, game.gm)
def tally_edit(ctx: Context, *, sheet: Sheet, changes: dict[str, Any]) -> None:
    edit(ctx, sheet, changes)
