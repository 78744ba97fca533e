from typing import Any

from django.db.models import Q

from campaigns.core.context import Context, subscribe
from campaigns.core.editing import edit, put_away
from campaigns.core.facts import Fact
from campaigns.core.forms import CommandForm, EditForm, Line, Number, Ref, about
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.core.visibility import EVERYONE
from characters.party.commands import require_control
from characters.party.facts import CharacterReturned
from characters.reforged import game
from characters.reforged.acts.models import latest_act
from characters.reforged.group.models import group_loop

from . import rules
from .models import Asset, Loop, Sheet


class LoopEditForm(EditForm):
    loop = Ref(Loop, ~Q(kind=Loop.Kind.GROUP))
    name = Line("Name", 60, half=True)
    dice = Number("Loop Dice", 1, rules.MAX_LEVEL)
    source_name = Line("Source", 40, half=True)
    reset = Line("Reset", 80, half=True)
    source = Number("Source left", 0, rules.MAX_LEVEL)
    source_level = Number("Source level", 1, rules.MAX_LEVEL)


@command("Change a Loop", LoopEditForm, game.playing)
def loop_edit(ctx: Context, *, loop: Loop, changes: dict[str, Any]) -> None:
    """D1: its player may adjust it during setup. After that, only the GM."""
    require_control(ctx.seat, loop.holder)
    if not ctx.seat.is_gm and latest_act(ctx.seat):
        raise Refused("Once the first Act begins, a Loop grows by spending Scars in Downtime.")
    dice, level = changes.get("dice", loop.dice), changes.get("source_level", loop.source_level)
    if changes.keys() & {"dice", "source_level"}:
        with ctx.overridable(loop.readers):
            rules.check_levels(loop.name, dice, level, group_loop(ctx.seat).dice)
    # D12: what is left follows the level, unless it was set too.
    changes.setdefault("source", min(level, loop.source + max(0, level - loop.source_level)))
    edit(ctx, loop, changes)


@subscribe(CharacterReturned, game.KEY)
def catch_up_with_the_group(ctx: Context, fact: CharacterReturned) -> None:
    """D18"""
    resonance = group_loop(ctx.seat).dice
    for loop in Loop.in_play(ctx.seat).filter(holder__key=fact.character, dice__lt=resonance):
        edit(ctx, loop, {"dice": resonance})


class TallyEditForm(EditForm):
    sheet = Ref(Sheet)
    cuts = Number("Cuts", 0, 999)
    scars = Number("Scars", 0, 999)


@command("Change Cuts and Scars", TallyEditForm, game.gm)
def tally_edit(ctx: Context, *, sheet: Sheet, changes: dict[str, Any]) -> None:
    edit(ctx, sheet, changes)


class AssetGiven(Fact):
    topics = ("party",)
    icon = "package"

    name: str
    points: int

    def sentence(self) -> str:
        return f"gave the Group a Resource Pool: {self.name}, {self.points}"


class AssetForm(CommandForm):
    intro = "Anyone may Pay the Cost from it. It is gone when the Act ends."
    submit = "Give it to the Group"

    name = Line("Name", 40, "A roll of old banknotes", half=True)
    points = Number("Points", 1, rules.MAX_LEVEL, initial=rules.GATHERED_POINTS)


@command("New Resource Pool", AssetForm, game.gm)
def asset_add(ctx: Context, *, name: str, points: int) -> Asset:
    ctx.announce(AssetGiven(name, points), EVERYONE)
    return Asset.objects.create(name=name, points=points, left=points)


class AssetEditForm(EditForm):
    removal = "asset_remove"

    asset = Ref(Asset)
    name = Line("Name", 40)
    left = Number("Left", 0, rules.MAX_LEVEL)
    points = Number("Size", 1, rules.MAX_LEVEL)


@command("Change a Resource Pool", AssetEditForm, game.gm)
def asset_edit(ctx: Context, *, asset: Asset, changes: dict[str, Any]) -> None:
    edit(ctx, asset, changes)


@command("Put a Resource Pool away", about(asset=Asset), game.gm)
def asset_remove(ctx: Context, *, asset: Asset) -> None:
    put_away(ctx, asset)
