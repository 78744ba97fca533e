from typing import Any

from django import forms
from django.db.models import Q

from campaigns.clocks.commands import advance
from campaigns.clocks.models import Clock
from campaigns.core import permissions
from campaigns.core.context import Context
from campaigns.core.forms import CommandForm, EditForm, Line, Number, Prose, Ref, about
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.core.visibility import GM

from . import portents, quests, review, unattended  # noqa: F401  (They register commands.)
from .facts import DraftAccepted, DraftDiscarded, DraftMade, ItemRuled
from .models import HELD, PENDING, Draft, DraftItem
from .procedures import PROCEDURES, applies
from .rules import Knob, TickClock, Verdict

LONGEST_LINE = 200
WaitingDraftForm = about(draft=Ref(Draft, Q(reviewed=False)))
OpenItemForm = about(item=Ref(DraftItem, PENDING | HELD))


class DraftMakeForm(CommandForm):
    title = Line("Title", 80)
    terms = forms.JSONField(required=False)


@command("Draft the world's turn", DraftMakeForm, permissions.world, undoable=False)
def draft_make(ctx: Context, *, title: str, terms: dict[str, Any] | None) -> Draft:
    """A turn that falls due while a draft waits follows on from it, in the same briefing."""
    chain, terms = PROCEDURES[ctx.room.game].chain, terms or {}
    draft = Draft.visible_to(ctx.seat).filter(reviewed=False).last() if chain else None
    if chain and draft and draft.rows:
        draft.terms = chain(draft.terms, terms)
    else:
        if draft:
            review.finish(ctx, draft)
        draft = Draft(room=ctx.room, title=title, terms=terms, drafted_at=ctx.now)
        draft.seed = f"{ctx.rng.randint(0, 2**128):x}"
    draft.save()
    ctx.announce(DraftMade(title, draft.key), GM)
    review.settle(ctx, draft)
    unattended.hand_over(ctx, draft)
    return draft


@command("Work a draft out again", about(draft=Draft), permissions.gm, undoable=False)
def draft_redo(ctx: Context, *, draft: Draft) -> None:
    review.settle(ctx, draft)


@command("Accept the world's turn", WaitingDraftForm, permissions.gm)
def draft_accept(ctx: Context, *, draft: Draft) -> None:
    review.require_current(draft)
    ctx.announce(DraftAccepted(draft.title, draft.key), GM)
    review.decide(ctx, draft, draft.pending, Verdict.ACCEPTED)
    review.finish(ctx, draft)


@command("Veto the world's turn", WaitingDraftForm, permissions.gm)
def draft_discard(ctx: Context, *, draft: Draft) -> None:
    ctx.announce(DraftDiscarded(draft.title), GM)
    review.decide(ctx, draft, draft.pending, Verdict.VETOED)
    review.finish(ctx, draft)


def _rule(ctx: Context, item: DraftItem, verdict: Verdict) -> None:
    ctx.announce(ItemRuled(verdict, str(item)), GM)
    review.decide(ctx, item.draft, [item], verdict)
    review.settle(ctx, item.draft)


@command("Accept a result", OpenItemForm, permissions.gm)
def item_accept(ctx: Context, *, item: DraftItem) -> None:
    review.require_current(item.draft)
    ctx.announce(ItemRuled(Verdict.ACCEPTED, str(item)), GM)
    review.accept_with_its_past(ctx, item)
    review.settle(ctx, item.draft)


@command("Veto a result", OpenItemForm, permissions.gm)
def item_veto(ctx: Context, *, item: DraftItem) -> None:
    review.require_current(item.draft)
    _rule(ctx, item, Verdict.VETOED)


@command("Hold a result", about(item=Ref(DraftItem, PENDING)), permissions.gm)
def item_hold(ctx: Context, *, item: DraftItem) -> None:
    review.require_current(item.draft)
    _rule(ctx, item, Verdict.HELD)


@command("Reroll a result", OpenItemForm, permissions.gm, undoable=False)
def item_reroll(ctx: Context, *, item: DraftItem) -> None:
    review.require_current(item.draft)
    if not item.item.dice:
        raise Refused("No dice were rolled for that. Edit it, or veto it.")
    item.rerolls, item.edits = item.rerolls + 1, {}
    item.save()
    ctx.announce(ItemRuled("rerolled", str(item)), GM)
    review.rework(ctx, item.draft, item, "Rerolled")


def _field(knob: Knob) -> forms.Field:
    low, high = knob.bounds
    if knob.options:
        return forms.ChoiceField(label=knob.label, choices=knob.options)
    if isinstance(knob.value, int):
        return Number(knob.label, low, high)
    return (Prose if high > LONGEST_LINE else Line)(knob.label, high, required=low > 0)


class ItemEditForm(EditForm):
    intro = "The changes are worked out from what you put here. Nothing happens until you accept."

    item = Ref(DraftItem, PENDING | HELD)

    def prepare(self) -> None:
        if not (row := self.subject("item")):
            return
        self.intro = f"{row.item.headline or row}. {self.intro}"
        for knob in sorted(row.item.knobs, key=lambda knob: not knob.ask):
            self.fields[knob.name] = _field(knob)
            self.initial[knob.name] = knob.value


@command("Edit a result", ItemEditForm, permissions.gm)
def item_edit(ctx: Context, *, item: DraftItem, changes: dict[str, Any]) -> None:
    review.require_current(item.draft)
    knobs = item.item.knobs
    choices = {knob.name for knob in knobs if knob.options}
    if choices & changes.keys():
        # It is now a different result, which numbers and words meant for the old one may not fit.
        kept = {name: value for name, value in item.edits.items() if name in choices}
    else:
        # Saving a suggestion unchanged makes it the GM's own.
        kept = item.edits | {knob.name: knob.value for knob in knobs if knob.ask}
    if kept | changes != item.edits:
        item.edits = kept | changes
        item.save()
        ctx.announce(ItemRuled("edited", str(item)), GM)
        review.rework(ctx, item.draft, item, "Edited")


@applies(TickClock)
def tick_clock(ctx: Context, effect: TickClock) -> None:
    advance(ctx, Clock.visible_to(ctx.seat).get(key=effect.clock), effect.by)
