from typing import Any

from django import forms
from django.db.models import Q

from campaigns.core.context import Context
from campaigns.core.editing import edit, put_away
from campaigns.core.facts import Fact
from campaigns.core.forms import CommandForm, EditForm, Line, Ref, about
from campaigns.core.models import Record
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from characters.party.commands import require_control
from characters.reforged import game
from characters.reforged.acts.models import current_act
from characters.reforged.loops.models import Loop

from .models import Trace


class TraceLeft(Fact):
    topics = ("party",)
    icon = "quote"

    holder: str
    phrase: str
    positive: bool

    def sentence(self) -> str:
        kind = "positive" if self.positive else "negative"
        return f"left a {kind} Trace on {self.holder}: “{self.phrase}”"


class TraceForm(CommandForm):
    submit = "Leave the Trace"

    holder = Ref(Record, Q(loops__kind__in=[Loop.Kind.SLEEPER, Loop.Kind.GROUP]))
    phrase = Line("Phrase", 80, "Seen on the platform camera")
    positive = forms.BooleanField(label="Positive: it enables, not restricts", required=False)


@command("Leave a Trace", TraceForm, game.gm)
def trace_add(
    ctx: Context, *, holder: Record, phrase: str, positive: bool, scene: str = ""
) -> Trace:
    ctx.announce(TraceLeft(holder.name, phrase, positive), holder.audience)
    return Trace.objects.create(
        holder=holder, phrase=phrase, positive=positive, scene=scene, act=current_act(ctx.seat)
    )


def attach_to_loop(loop: Loop, *, hook: str, edge: str) -> None:
    for phrase, positive in ((hook, False), (edge, True)):
        Trace.objects.create(
            holder=loop.holder, loop=loop, phrase=phrase, positive=positive, permanent=True
        )


class TraceEditForm(EditForm):
    removal = "trace_clear"

    trace = Ref(Trace)
    phrase = Line("Phrase", 80, help_text="A few words that bring the scene back.")


@command("Reword a Trace", TraceEditForm, game.playing)
def trace_edit(ctx: Context, *, trace: Trace, changes: dict[str, Any]) -> None:
    require_control(ctx.seat, trace.holder)
    edit(ctx, trace, changes)


@command("Clear a Trace", about(trace=Trace), game.gm)
def trace_clear(ctx: Context, *, trace: Trace) -> None:
    if trace.loop and not trace.loop.traces.filter(archived=False, positive=trace.positive)[1:]:
        raise Refused(f"A Loop needs its {trace.role}. Reword it instead.")
    put_away(ctx, trace)
