from typing import Any

from django import forms
from django.db.models import Q

from campaigns.core.context import Context, subscribe
from campaigns.core.editing import edit
from campaigns.core.facts import CampaignFounded
from campaigns.core.forms import CommandForm, EditForm, Line, Number, Ref
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.core.visibility import EVERYONE
from characters.reforged import game
from characters.reforged.acts.models import latest_act
from characters.reforged.loops import rules
from characters.reforged.loops.models import Loop
from characters.reforged.traces.commands import attach_to_loop

from .facts import ResonanceRose, TrackMoved
from .models import Group, Readiness, group_loop


@subscribe(CampaignFounded, game.KEY)
def form_the_group(ctx: Context, fact: CampaignFounded) -> None:
    veil = rules.max_veil(rules.STARTING_RESONANCE)
    loop = Loop.objects.create(
        holder=Group.objects.create(name="the Group", audience=EVERYONE),
        kind=Loop.Kind.GROUP,
        name="Resonance",
        dice=rules.STARTING_RESONANCE,
        source_name="Veil",
        source_level=veil,
        source=veil,
    )
    attach_to_loop(loop, hook="The same bad dream", edge="We saw it together")


def _set_resonance(loop: Loop, resonance: int) -> None:
    """GRP-2, D19"""
    loop.dice, loop.source_level = resonance, rules.max_veil(resonance)
    loop.source = min(loop.source, loop.source_level)


class TrackForm(EditForm):
    intro = f"They share one track of {rules.TRACK} points, filled from opposite ends."

    loop = Ref(Loop, Q(kind=Loop.Kind.GROUP))
    source = Number("Veil", 0, rules.TRACK)
    dice = Number("Resonance", 1, rules.TRACK)


@command("Change Veil or Resonance", TrackForm, game.gm)
def veil_edit(ctx: Context, *, loop: Loop, changes: dict[str, Any]) -> None:
    resonance, veil = loop.dice, loop.source
    if (wanted := changes.get("dice", resonance)) != resonance:
        with ctx.overridable(EVERYONE):
            if latest_act(ctx.seat):  # Until then, D1 leaves it to the table.
                raise Refused("Resonance never falls, and rises only when the City is changed.")
            for each in Loop.in_play(ctx.seat):
                rules.check_levels(each.name, each.dice, each.source_level, wanted)
        _set_resonance(loop, wanted)
    loop.source = changes.get("source", loop.source)
    if loop.source > loop.source_level:
        raise Refused(f"At Resonance {loop.dice}, the track has room for {loop.source_level} Veil.")
    if (loop.dice, loop.source) != (resonance, veil):
        loop.save()
        ctx.announce(TrackMoved((resonance, loop.dice), (veil, loop.source)), EVERYONE)


class RiseForm(CommandForm):
    intro = "Resonance rises when the Group changes the City for good. It never falls."
    submit = "Raise Resonance"
    preview = "reforged/previews/resonance.html"

    change = Line("What did they change for good?", 200, "They let the river back in")

    def readiness(self) -> Readiness:
        return Readiness(group_loop(self.seat), list(Loop.in_play(self.seat)))


@command("Raise Resonance", RiseForm, game.gm)
def resonance_raise(ctx: Context, *, change: str) -> None:
    """GRP-5, GRP-7"""
    loop = group_loop(ctx.seat)
    if loop.dice == rules.TRACK:
        raise Refused("Resonance fills the whole track already.")
    with ctx.overridable(EVERYONE):
        rules.check_rise(loop.dice, Readiness(loop, list(Loop.in_play(ctx.seat))).dice)
    _set_resonance(loop, loop.dice + 1)
    loop.save()
    rose = ResonanceRose(loop.dice, change, loop.source_level, rules.cap(loop.dice))
    ctx.announce(rose, EVERYONE)


class PartPaymentForm(CommandForm):
    allowed = forms.BooleanField(widget=forms.HiddenInput, required=False)

    def prepare(self) -> None:
        whole = "a shortfall is paid whole, or becomes a Mark whole"
        in_part = "a player may pay part of a shortfall, and take a Mark for the rest"
        is_on = Group.visible_to(self.seat).get().part_payment
        now, otherwise = (in_part, whole) if is_on else (whole, in_part)
        self.intro = f"At this table, {now}. With the other ruling, {otherwise}."
        self.submit = "Go back to all or nothing" if is_on else "Allow paying in part"
        self.initial["allowed"] = not is_on


@command("House rule: paying in part", PartPaymentForm, game.gm)
def part_payment_set(ctx: Context, *, allowed: bool) -> None:
    """D7"""
    edit(ctx, Group.visible_to(ctx.seat).get(), {"part_payment": allowed}, name="a house rule")
