from collections.abc import Callable
from datetime import datetime, timedelta

from django import forms
from django.db.models import Max, Q

from campaigns.core import permissions
from campaigns.core.context import Context, subscribe
from campaigns.core.editing import put_away
from campaigns.core.facts import Refreshed
from campaigns.core.forms import CommandForm, LocalTime, Picks, Ref, about
from campaigns.core.models import Role, Seat
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.core.visibility import EVERYONE
from campaigns.seating.facts import SeatTaken

from .facts import AttendanceChanged, NightEnded, NightPlanned, NightStarted
from .models import PLANNED, UNDER_WAY, Attendance, GameNight

PLAYERS = Q(role=Role.PLAYER)
# Starting within this long of a planned night starts that night.
NEAR = timedelta(hours=12)
FURTHEST = timedelta(days=5 * 365)


class NightPlanForm(CommandForm):
    submit = "Plan the night"

    starts_at = LocalTime(label="When")

    def prepare(self) -> None:
        zone = self.seat.room.campaign.time_zone.replace("_", " ")
        self.fields["starts_at"].help_text = f"In the campaign's time zone, {zone}."


@command("Plan a game night", NightPlanForm, permissions.gm)
def night_plan(ctx: Context, *, starts_at: datetime) -> None:
    if not ctx.now <= starts_at <= ctx.now + FURTHEST:
        raise Refused("Choose a time that is still to come, within five years.")
    GameNight.objects.create(starts_at=starts_at)
    ctx.announce(NightPlanned(starts_at), EVERYONE)


@command("Cancel a game night", about(night=Ref(GameNight, PLANNED)), permissions.gm)
def night_cancel(ctx: Context, *, night: GameNight) -> None:
    put_away(ctx, night)


class NightStartForm(CommandForm):
    intro = "Anyone who joins during the night is marked as here."
    submit = "Start the night"

    here = Picks(Seat, PLAYERS, label="Who is here?", required=False)

    def prepare(self) -> None:
        self.initial["here"] = list(self.choices("here"))


@command("Start a game night", NightStartForm, permissions.gm)
def night_start(ctx: Context, *, here: list[Seat]) -> None:
    nights = GameNight.visible_to(ctx.seat)
    if current := nights.filter(UNDER_WAY).first():
        raise Refused(f"End {current} first.")
    near = nights.filter(PLANNED, starts_at__range=(ctx.now - NEAR, ctx.now + NEAR))
    night = near.first() or GameNight()
    night.number = number = nights.aggregate(last=Max("number", default=0))["last"] + 1
    night.starts_at = ctx.now
    night.save()
    for seat in here:
        Attendance.objects.create(night=night, seat=seat)
    ctx.announce(NightStarted(number, [seat.name for seat in here]), EVERYONE)


class AttendanceForm(CommandForm):
    night = Ref(GameNight, UNDER_WAY)
    member = Ref(Seat, PLAYERS)
    here = forms.BooleanField(required=False)


@command("Mark who is here", AttendanceForm, permissions.gm)
def attendance_set(ctx: Context, *, night: GameNight, member: Seat, here: bool) -> None:
    Attendance.objects.update_or_create(night=night, seat=member, defaults={"here": here})
    ctx.announce(AttendanceChanged(member.name, here), EVERYONE)


@subscribe(SeatTaken)
def count_newcomer_as_here(ctx: Context, fact: SeatTaken) -> None:
    night = GameNight.visible_to(ctx.seat).filter(UNDER_WAY).first()
    if night and fact.role == Role.PLAYER:
        member = Seat.visible_to(ctx.seat).get(key=fact.seat)
        Attendance.objects.update_or_create(night=night, seat=member, defaults={"here": True})
        ctx.announce(Refreshed(), EVERYONE, topics=[night.topic])


Sequel = Callable[[Seat], str]
_sequels: list[Sequel] = []


def after_the_night(sequel: Sequel) -> Sequel:
    """How an app that reacts to `NightEnded` tells the GM beforehand what it would do."""
    _sequels.append(sequel)
    return sequel


class NightEndForm(CommandForm):
    submit = "End the night"

    night = Ref(GameNight, UNDER_WAY)

    def prepare(self) -> None:
        self.intro = " ".join(filter(None, (sequel(self.seat) for sequel in _sequels)))


@command("End the game night", NightEndForm, permissions.gm)
def night_end(ctx: Context, *, night: GameNight) -> None:
    assert night.number is not None
    night.ended_at = ctx.now
    night.save()
    ctx.announce(NightEnded(night.number), EVERYONE)
