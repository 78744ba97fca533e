from typing import Any

from django import forms
from django.db.models import Q

from campaigns.core.context import Context
from campaigns.core.editing import edit, put_away
from campaigns.core.forms import Chips, CommandForm, EditForm, Line, Prose, Ref, about
from campaigns.core.models import Record
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.core.visibility import EVERYONE
from characters.party.commands import require_control
from characters.party.models import Character
from characters.reforged import game
from characters.reforged.acts.models import current_act, latest_act
from characters.reforged.group.models import group_loop
from characters.reforged.loops.models import HAS_LOOPS, Loop
from characters.reforged.loops.rules import TRACE_PRICE

from .facts import TraceAttached, TraceDistilled, TraceLeft, TracePledged
from .models import SHARED, Anchor, Trace


def leave_trace(
    ctx: Context, holder: Record, phrase: str, *, positive: bool, scene: str = ""
) -> Trace:
    """A temporary Trace. The caller tells the table why."""
    return Trace.objects.create(
        holder=holder, phrase=phrase, positive=positive, scene=scene, act=current_act(ctx.seat)
    )


def attach_to_loop(loop: Loop, *, hook: str, edge: str, scene: str = "") -> None:
    for phrase, positive in ((hook, False), (edge, True)):
        Trace.objects.create(
            holder=loop.holder,
            loop=loop,
            phrase=phrase,
            positive=positive,
            permanent=True,
            scene=scene,
        )


def _scene_field() -> Prose:
    return Prose(
        "The scene it recalls",
        300,
        "Under the flyover, when every phone rang at once",
        required=False,
        help_text="It can be invoked whenever a moment feels like this one.",
    )


class TraceForm(CommandForm):
    intro = "It fades when the Act ends, unless it is kept."
    submit = "Leave the Trace"

    holder = Ref(Record, HAS_LOOPS)
    phrase = Line("Phrase", 80, "Seen on the platform camera")
    positive = forms.BooleanField(label="Positive: it enables, not restricts", required=False)
    scene = _scene_field()


@command("Leave a Trace", TraceForm, game.gm)
def trace_add(
    ctx: Context, *, holder: Record, phrase: str, positive: bool, scene: str = ""
) -> Trace:
    ctx.announce(TraceLeft(holder.name, phrase, positive), holder.audience)
    return leave_trace(ctx, holder, phrase, positive=positive, scene=scene)


class DistilForm(CommandForm):
    intro = "Bookmark something from this scene. Anyone it fits may invoke it until the Act ends."
    submit = f"Burn {TRACE_PRICE} Veil"

    phrase = Line("Phrase", 80, "The guard hums a lullaby")
    scene = _scene_field()
    negative = forms.BooleanField(label="Negative: it restricts, not enables", required=False)


@command("Make a Trace from Veil", DistilForm, game.playing)
def trace_distil(ctx: Context, *, phrase: str, scene: str, negative: bool) -> Trace:
    """GRP-3, TRC-4, D11"""
    veil = group_loop(ctx.seat)
    with ctx.overridable(EVERYONE):
        if veil.source < TRACE_PRICE:
            raise Refused(f"A Trace costs {TRACE_PRICE} Veil, and there is none left to burn.")
    ctx.announce(TraceDistilled(phrase, not negative, min(TRACE_PRICE, veil.source)), EVERYONE)
    veil.spend(TRACE_PRICE)
    return leave_trace(ctx, veil.holder, phrase, positive=not negative, scene=scene)


class TraceEditForm(EditForm):
    removal = "trace_clear"

    trace = Ref(Trace)
    phrase = Line("Phrase", 80, help_text="A few words that bring the scene back.")
    scene = _scene_field()


@command("Reword a Trace", TraceEditForm, game.playing)
def trace_edit(ctx: Context, *, trace: Trace, changes: dict[str, Any]) -> None:
    require_control(ctx.seat, trace.holder)
    if "phrase" in changes and not ctx.seat.is_gm and latest_act(ctx.seat):
        raise Refused(
            "Rewording a Hook or an Edge is a Downtime Move, and costs a Scar."
            if trace.loop
            else "Only the GM can reword that Trace."
        )
    edit(ctx, trace, changes)


@command("Clear a Trace", about(trace=Trace), game.gm)
def trace_clear(ctx: Context, *, trace: Trace) -> None:
    if trace.loop and not trace.loop.traces.filter(archived=False, positive=trace.positive)[1:]:
        raise Refused(f"A Loop needs its {trace.role}. Reword it instead.")
    put_away(ctx, trace)


class PledgeForm(CommandForm):
    trace = Ref(Trace, Q(permanent=False))
    keeper = Ref(Character, required=False)


@command("Offer Scars for a Trace", PledgeForm, game.playing)
def trace_pledge(ctx: Context, *, trace: Trace, keeper: Character | None) -> None:
    """TRC-5: the GM sees the offer, and sets the price, when ending the Act."""
    if not (trace.keeper or keeper):
        raise Refused(f"Nobody has offered to keep {trace}.")
    if keeper and trace.keeper:
        raise Refused(f"{trace.keeper} has already offered to keep {trace}.")
    for character in filter(None, (trace.keeper, keeper)):
        require_control(ctx.seat, character)
    if keeper and not Trace.objects.filter(SHARED | Q(holder=keeper), pk=trace.pk).exists():
        raise Refused(f"{trace} is {trace.holder}'s to keep.")
    trace.keeper = keeper
    trace.save()
    ctx.announce(TracePledged(trace.phrase, keeper.name if keeper else ""), trace.readers)


class AttachForm(CommandForm):
    intro = "On a Loop it is one more Hook, Edge, Call or Bond. Elsewhere, anyone may invoke it."
    submit = "Attach it"

    trace = Ref(Trace, Q(loop=None))
    to = Chips(label="Attach it to")
    name = Line("Name, for a new one", 80, "The all-night launderette", required=False)

    def prepare(self) -> None:
        rows: list[Loop | Anchor] = [*Loop.in_play(self.seat), group_loop(self.seat)]
        self.known = {row.key: row for row in rows + list(Anchor.visible_to(self.seat))}
        to: Any = self.fields["to"]
        to.choices = [(key, _called(row)) for key, row in self.known.items()]
        to.choices += [(sort, f"A new {sort}") for sort in Anchor.Sort.values]

    def arguments(self) -> dict[str, Any]:
        to = self.cleaned_data["to"]
        return self.cleaned_data | {"to": self.known.get(to, to)}


def _called(row: Loop | Anchor) -> str:
    if isinstance(row, Anchor):
        return f"{row} ({row.sort})"
    return "the Group Loop" if row.is_group else f"{row.holder}'s Loop, {row}"


@command("Attach a Trace", AttachForm, game.gm)
def trace_attach(ctx: Context, *, trace: Trace, to: Loop | Anchor | str, name: str) -> None:
    """TRC-6"""
    if isinstance(to, str):
        if not name:
            raise Refused(f"Give the new {to} a name.")
        to = Anchor.objects.create(name=name, sort=to, audience=EVERYONE)
    with ctx.overridable(trace.readers):
        if not trace.permanent:
            raise Refused("Only a permanent Trace is attached. Keep it when the Act ends.")
    trace.loop, trace.holder = (to, to.holder) if isinstance(to, Loop) else (None, to)
    trace.permanent, trace.keeper = True, None
    trace.save()
    ctx.announce(TraceAttached(trace.phrase, _called(to)), trace.readers)
