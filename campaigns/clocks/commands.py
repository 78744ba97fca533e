from typing import Any

from django import forms
from django.db.models import Q

from campaigns.core import outcomes, permissions
from campaigns.core.context import Context
from campaigns.core.editing import edit, put_away
from campaigns.core.forms import Chips, CommandForm, EditForm, Line, Number, Pick, Ref, about
from campaigns.core.models import Role, Seat
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.core.visibility import EVERYONE, GM, Audience

from .facts import ClockAdded, ClockTicked
from .models import FEWEST_SEGMENTS, MOST_SEGMENTS, Clock

FREE = Q(purpose="")
SHOWN = [("public", "Everyone"), ("secret", "Only the GM, and its owner")]


class ClockForm(CommandForm):
    submit = "Add the clock"

    name = Line("Name", 80, "The guards grow suspicious")
    segments = Number("Segments", FEWEST_SEGMENTS, MOST_SEGMENTS, initial=6)
    shown = Chips(label="Who sees it", choices=SHOWN, initial="public")
    owner = Pick(
        Seat,
        Q(role=Role.PLAYER),
        empty_label="No player",
        initial="",
        help_text="An owner can tick and change it too.",
    )

    def prepare(self) -> None:
        if not self.seat.is_gm:
            del self.fields["owner"]


@command("New clock", ClockForm, permissions.playing)
def clock_add(
    ctx: Context, *, name: str, segments: int, shown: str, owner: Seat | None = None
) -> Clock:
    owner = owner if ctx.seat.is_gm else ctx.seat
    audience = _audience(shown, owner)
    clock = Clock.objects.create(name=name, segments=segments, owner=owner, audience=audience)
    ctx.announce(ClockAdded(name, segments), audience)
    return clock


class ClockTickForm(CommandForm):
    clock = Ref(Clock)
    by = forms.IntegerField(min_value=-MOST_SEGMENTS, max_value=MOST_SEGMENTS)


@command("Tick a clock", ClockTickForm, permissions.playing)
def clock_tick(ctx: Context, *, clock: Clock, by: int) -> None:
    _require_control(ctx.seat, clock)
    if not advance(ctx, clock, by):
        raise Refused(f"{clock} is already {'full' if clock.is_full else 'empty'}.")


class ClockOutcomeForm(CommandForm):
    clock = Pick(Clock, FREE)
    by = Number("Segments", -MOST_SEGMENTS, MOST_SEGMENTS, initial=1)


outcomes.register(
    outcomes.Outcome(
        "clock_tick", "Tick a clock", ClockOutcomeForm, lambda clock, by: f"{clock}: {by:+}"
    )
)


def advance(ctx: Context, clock: Clock, by: int) -> int:
    """Move a clock as far as it will go, for any mechanic. Returns how far that was."""
    before, clock.filled = clock.filled, max(0, min(clock.segments, clock.filled + by))
    if clock.filled != before:
        clock.save()
        ctx.announce(ClockTicked(str(clock), clock.segments, before, clock.filled), clock.audience)
    return clock.filled - before


class ClockEditForm(EditForm, ClockForm):
    submit = "Save"
    removal = "clock_remove"
    field_order = ["clock", "name", "filled", "segments"]

    clock = Ref(Clock, FREE)
    filled = Number("Filled", 0, MOST_SEGMENTS)

    def prepare(self) -> None:
        super().prepare()
        if clock := self.subject("clock"):
            self.initial["shown"] = _shown(clock)


@command("Change a clock", ClockEditForm, permissions.playing)
def clock_edit(ctx: Context, *, clock: Clock, changes: dict[str, Any]) -> None:
    _require_control(ctx.seat, clock)
    audience = _audience(changes.pop("shown", _shown(clock)), changes.get("owner", clock.owner))
    edit(ctx, clock, changes if audience == clock.audience else {**changes, "audience": audience})


@command("Put a clock away", about(clock=Ref(Clock, FREE)), permissions.playing)
def clock_remove(ctx: Context, *, clock: Clock) -> None:
    _require_control(ctx.seat, clock)
    put_away(ctx, clock)


def _shown(clock: Clock) -> str:
    return "public" if clock.audience.is_public else "secret"


def _audience(shown: str, owner: Seat | None) -> Audience:
    if shown == "public":
        return EVERYONE
    return GM | Audience.of(owner) if owner else GM


def _require_control(seat: Seat, clock: Clock) -> None:
    if not clock.answers_to(seat):
        raise Refused(f"Only the GM, or its owner, can move {clock}.")
