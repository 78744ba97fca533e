"""A long rest runs by itself from one decision to the next."""

from collections.abc import Sequence

from campaigns.core.context import Context, subscribe
from campaigns.core.facts import Refreshed
from campaigns.core.visibility import EVERYONE
from characters.rolldown.checks.commands.calling import call_for
from characters.rolldown.checks.facts import CheckWithdrawn
from characters.rolldown.checks.models import Check
from characters.rolldown.checks.purposes import purpose
from characters.rolldown.scenes.commands import wind_up
from characters.rolldown.sheet.commands import give, relate
from characters.rolldown.sheet.rules import Kind, Source

from .facts import AidTaken, DawnCame, EveningSpent
from .forms import sheet_of
from .models import Camper, LongRest, Watch
from .rules import night, recovery
from .rules.recovery import Evening, Meal, Moment, Task

DEEDS = {
    Task.PLY: "helps make camp",
    Task.REPAIR: "mends gear",
    Task.SCOUT: "scouts ahead",
    Task.AID: "aids {aided}",
    Task.MAINTAIN: "tends the stronghold",
    Task.COME_ROUND: "lies still",
    Meal.PROVIDED: "eats well",
    Meal.RATIONS: "eats",
    Meal.HALF: "eats half rations",
    Meal.NOTHING: "goes hungry",
    Moment.RECOVER: "takes it easy",
    Moment.TALK: "makes time for someone",
    Moment.BEFRIEND: "befriends {friend}",
    Moment.TRAIN: "trains",
}
NOTICE = "notice"
SCOUTED = "Scouted ground"


def settle_in(
    ctx: Context, camper: Camper, evening: Evening, aided: Camper | None = None, friend: str = ""
) -> None:
    """REST-3, REST-4, REST-5."""
    actor = camper.actor
    changes = actor.restore(evening.spend(sheet_of(actor)).values())
    actor.rations -= recovery.PORTIONS.get(evening.meal, 0)
    actor.save()
    if evening.task == Task.SCOUT:
        # Yesterday's scouting is out of date, so the buffs never pile up.
        for stale in actor.pools.filter(kind=Kind.BUFF, name=SCOUTED, archived=False):
            stale.archive()
        if camper.rest.scouting:
            give(actor, Kind.BUFF, SCOUTED, (1, camper.rest.scouting))
    if evening.task == Task.AID and aided:
        aided.aid += 1
        aided.save()
    if evening.moment == Moment.BEFRIEND:
        relate(ctx, actor, friend, present=True)
    camper.ready, camper.training = True, evening.moment == Moment.TRAIN
    camper.save()
    names = {"aided": aided and aided.actor, "friend": friend}
    deeds = [DEEDS[each].format(**names) for each in (evening.task, evening.meal, evening.moment)]
    ctx.announce(EveningSpent(str(actor), deeds, changes), EVERYONE)


def take_aid(ctx: Context, camper: Camper, chosen: Sequence[Source]) -> None:
    camper.aid -= 1
    camper.save()
    changes = camper.actor.restore(recovery.ply_or_repair(chosen))
    ctx.announce(AidTaken(str(camper.actor), changes), EVERYONE)


def choose_for(ctx: Context, camper: Camper) -> None:
    """Take what the sheet would have suggested, for someone who has not answered."""
    actor = camper.actor
    if not camper.ready:
        plan = recovery.suggest(
            sheet_of(actor), provided=camper.rest.provided, rations=actor.rations
        )
        settle_in(ctx, camper, plan)
    while camper.aid:
        sheet = sheet_of(actor)
        keys = recovery.best_use(sheet, recovery.ply_or_repair)
        take_aid(ctx, camper, [sheet[key] for key in keys])


def move_on(ctx: Context, rest: LongRest) -> None:
    """Go through the watches as far as the next that needs someone, or else to the morning."""
    if rest.awaited().exists():
        return
    for watch in rest.watches.exclude(state=Watch.State.PASSED):
        if watch.state == Watch.State.TO_COME:
            _begin(ctx, watch)
        if watch.state != Watch.State.PASSED:
            ctx.announce(Refreshed(), EVERYONE, topics=[rest.topic])
            return
    _wake(ctx, rest)


def _begin(ctx: Context, watch: Watch) -> None:
    if watch.keeper and (watch.omen.event or watch.rest.wary):
        watch.state = Watch.State.LISTENING
        watch.save()
        call_for(
            ctx,
            [watch.keeper],
            purpose=NOTICE,
            subject=watch.key,
            intent=f"Stay alert through {watch}",
            stat=night.NOTICE_STAT,
            target=night.NOTICE_TARGET,
        )
    else:
        _look_out(watch, noticed=False)


def _look_out(watch: Watch, *, noticed: bool) -> None:
    """REST-8: with the notice check made or done without, a quiet watch is over."""
    watch.noticed = noticed
    watch.state = Watch.State.STIRRING if watch.omen.event else Watch.State.PASSED
    watch.save()


@purpose(NOTICE)
def _notice_settled(ctx: Context, check: Check) -> None:
    _go_on_from(ctx, check, noticed=check.result.succeeded)


@subscribe(CheckWithdrawn)
def _notice_withdrawn(ctx: Context, fact: CheckWithdrawn) -> None:
    _go_on_from(ctx, Check.objects.get(room=ctx.room, key=fact.check), noticed=False)


def _go_on_from(ctx: Context, check: Check, *, noticed: bool) -> None:
    listening = Watch.visible_to(ctx.seat).filter(state=Watch.State.LISTENING, rest__over=False)
    if watch := listening.filter(key=check.subject).first():
        _look_out(watch, noticed=noticed)
        move_on(ctx, watch.rest)


def _wake(ctx: Context, rest: LongRest) -> None:
    watches, sleepers = list(rest.watches.all()), []
    for camper in rest.present():
        actor = camper.actor
        lost = sum(watch.woke or watch.keeper_id == actor.pk for watch in watches)
        steps = night.steps_slept(night.Site(rest.site), lost)
        if changes := actor.restore(recovery.sleep(sheet_of(actor), steps, camper.wishes).values()):
            sleepers.append((str(actor), changes))
        actor.short_rests = 0
        actor.save()
    rest.over = True
    rest.save()
    wind_up(ctx)  # Momentum from the night's watches and fights ends with the night.
    ctx.announce(DawnCame(sleepers), EVERYONE)
