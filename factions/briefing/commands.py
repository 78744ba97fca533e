from typing import Any

import msgspec
from django.db.models import Q

from campaigns.clocks.commands import advance
from campaigns.clocks.models import Clock
from campaigns.core import jobs, permissions
from campaigns.core.context import Context, subscribe
from campaigns.core.editing import edit, put_away
from campaigns.core.facts import Refreshed
from campaigns.core.forms import CommandForm, EditForm, Line, Prose, Ref, about
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.core.visibility import EVERYONE, GM
from campaigns.schedule.facts import NightEnded

from .facts import DraftAccepted, DraftAsked, DraftMade, PortentRevealed
from .models import Draft, Portent
from .procedures import PROCEDURES, applies, apply
from .rules import TickClock

PENDING = Q(accepted=False)
UNREVEALED = Q(audience=GM)
PendingDraftForm = about(draft=Ref(Draft, PENDING))


@subscribe(NightEnded)
def move_the_world(ctx: Context, fact: NightEnded) -> None:
    if ctx.room.game in PROCEDURES:
        title = f"After game night {fact.number}"
        jobs.schedule(ctx, "draft_make", {"title": title}, key=f"draft after night {fact.number}")
        ctx.announce(Refreshed(), GM, topics=[Draft.topic])


@command("Move the world now", CommandForm, permissions.gm, undoable=False)
def draft_ask(ctx: Context) -> None:
    key = f"draft asked for at {ctx.room.sequence}"
    jobs.schedule(ctx, "draft_make", {"title": "Between game nights"}, key=key)
    ctx.announce(DraftAsked(), GM)


class DraftMakeForm(CommandForm):
    title = Line("Title", 80)


@command("Draft the world's turn", DraftMakeForm, permissions.world, undoable=False)
def draft_make(ctx: Context, *, title: str, seed: str = "") -> Draft:
    seed = seed or f"{ctx.rng.randint(0, 2**128):x}"
    draft = Draft.objects.create(room=ctx.room, title=title, seed=seed, drafted_at=ctx.now)
    for item in draft.propose():
        draft.items.create(data=msgspec.to_builtins(item))
    ctx.announce(DraftMade(title), GM)
    return draft


@command("Work a draft out again", PendingDraftForm, permissions.gm, undoable=False)
def draft_redo(ctx: Context, *, draft: Draft) -> None:
    draft.archive()
    draft_make(ctx, title=draft.title, seed=draft.seed)


@command("Discard a draft", PendingDraftForm, permissions.gm)
def draft_discard(ctx: Context, *, draft: Draft) -> None:
    put_away(ctx, draft)


@command("Accept the world's turn", PendingDraftForm, permissions.gm)
def draft_accept(ctx: Context, *, draft: Draft) -> None:
    if reasons := draft.overtaken():
        raise Refused(f"The table has overtaken this draft. {reasons[0]} Work it out again.")
    draft.accepted = True
    draft.save()
    ctx.announce(DraftAccepted(draft.title), GM)
    for row in draft.items.all():
        for effect in row.item.effects:
            apply(ctx, effect)
        if row.item.portent:
            Portent.objects.create(item=row, heading=draft.title, text=row.item.portent)


@applies(TickClock)
def tick_clock(ctx: Context, effect: TickClock) -> None:
    advance(ctx, Clock.visible_to(ctx.seat).get(key=effect.clock), effect.by)


@command("Reveal a portent", about(portent=Ref(Portent, UNREVEALED)), permissions.gm)
def portent_reveal(ctx: Context, *, portent: Portent) -> None:
    portent.audience = EVERYONE
    portent.save()
    ctx.announce(PortentRevealed(portent.text), EVERYONE)


class PortentEditForm(EditForm):
    portent = Ref(Portent, UNREVEALED)
    text = Prose("What the players notice", 500)


@command("Reword a portent", PortentEditForm, permissions.gm)
def portent_edit(ctx: Context, *, portent: Portent, changes: dict[str, Any]) -> None:
    edit(ctx, portent, changes)
