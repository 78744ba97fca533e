"""Automatic mode: the same draft, accepted at once by a worker, and undone like any other."""

from django import forms

from campaigns.core import jobs, permissions
from campaigns.core.context import Context
from campaigns.core.forms import CommandForm, about
from campaigns.core.models import Seat
from campaigns.core.runner import command
from campaigns.core.visibility import GM

from . import review, rules
from .facts import DelegationSet, DraftAccepted
from .models import Delegation, Draft, DraftItem
from .procedures import PROCEDURES
from .rules import Verdict


def _free(ctx: Context, draft: Draft) -> dict[DraftItem, bool]:
    """The items that need no review, each with whether to reveal its portent."""
    rows = [row for row in draft.rows if row.is_open]
    needs_gm = draft.procedure.needs_gm
    if needs_gm is None:
        held = {row.slot for row in rows if row.verdict == Verdict.HELD}
        free = rules.unreviewed([row.item for row in rows], held)
        return {row: row.item.reveal for row in rows if row.slot in free}
    trust = Delegation.visible_to(ctx.seat).filter(automatic=True).first()
    if trust and not needs_gm(ctx.seat, [row.item for row in rows], **draft.terms):
        return dict.fromkeys(draft.pending, trust.reveals)
    return {}


def hand_over(ctx: Context, draft: Draft) -> None:
    """In a command of its own, since the one that rolled the dice cannot be undone."""
    if _free(ctx, draft):
        key = f"carry out at {ctx.room.sequence}"
        jobs.schedule(ctx, "draft_carry_out", {"draft": draft.key}, key=key)


@command("Take the world's automatic turn", about(draft=Draft), permissions.world)
def draft_carry_out(ctx: Context, *, draft: Draft) -> None:
    if draft.reviewed:
        return
    review.rework(ctx, draft)
    if free := _free(ctx, draft):
        ctx.announce(DraftAccepted(draft.title, draft.key, automatic=True), GM)
    for portent in review.decide(ctx, draft, list(free), Verdict.ACCEPTED):
        if free[portent.item]:
            review.reveal(ctx, portent)
    review.settle(ctx, draft)


def delegates(seat: Seat) -> bool:
    procedure = PROCEDURES.get(seat.room.game)
    return seat.is_gm and bool(procedure and procedure.needs_gm)


class DelegationForm(CommandForm):
    intro = "A turn still waits for you if it asks for words, or for a judgement."

    automatic = forms.BooleanField(
        label="Accept each turn as soon as it is drafted", required=False
    )
    reveals = forms.BooleanField(label="And reveal its portents", required=False)

    def prepare(self) -> None:
        trust = Delegation.visible_to(self.seat).first() or Delegation()
        self.initial.update(automatic=trust.automatic, reveals=trust.reveals)


@command("Automatic turns", DelegationForm, delegates)
def delegation_set(ctx: Context, *, automatic: bool, reveals: bool) -> None:
    trust = Delegation.visible_to(ctx.seat).first() or Delegation()
    trust.automatic, trust.reveals = automatic, reveals
    trust.save()
    ctx.announce(DelegationSet(automatic, reveals), GM)
