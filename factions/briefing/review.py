"""Keeping a draft's rows in step with the GM's rulings."""

from typing import Any

import msgspec

from campaigns.core.context import Context
from campaigns.core.facts import Refreshed
from campaigns.core.refusal import Refused
from campaigns.core.visibility import GM

from .facts import DraftReviewed
from .models import Draft, DraftItem, Portent
from .procedures import apply
from .rules import Verdict


def rework(ctx: Context, draft: Draft, changed: DraftItem | None = None, why: str = "") -> None:
    """Work the open items out again. One whose substance changes keeps what it was, and `why`."""
    world = draft.freeze()
    _take_snapshot(draft, world)
    rows = {row.slot: row for row in draft.items.all()}
    place = -1
    for item in draft.propose(world):
        row = rows.pop(item.slot, None)
        if row is None:
            row = DraftItem(draft=draft, slot=item.slot)
        elif row == changed or row.item.substance != item.substance:
            row.history = [*row.history, [why if row == changed else "Worked out again", row.data]]
        place = row.place = max(place + 1, row.place)
        row.data, row.about, row.lapsed = _plain(item), item.about, False
        row.save()
    for row in rows.values():
        if row.is_open:
            row.lapsed = True
            row.save()
    # A held item suspends whatever it is about, which the world's own panels show.
    ctx.announce(Refreshed(), GM, topics=["drafts", "factions"])


def settle(ctx: Context, draft: Draft) -> None:
    """After a verdict: later items are worked out again, and the last one ends the review."""
    rework(ctx, draft)
    if draft.items.exists() and not draft.reviewed and not draft.pending:
        finish(ctx, draft)


def finish(ctx: Context, draft: Draft) -> None:
    draft.reviewed, draft.verdicts = True, draft.verdicts + 1
    draft.save()
    rework(ctx, draft)
    ctx.announce(DraftReviewed(draft.key), GM)


def require_current(draft: Draft) -> None:
    if reasons := draft.overtaken():
        raise Refused(f"The table has overtaken this draft. {reasons[0]} Work it out again.")
    _take_snapshot(draft, draft.freeze())


def require_independent(row: DraftItem) -> None:
    alone = row.draft.propose(only=frozenset({row.slot}))
    if [item.substance for item in alone] != [row.item.substance]:
        raise Refused("This result builds on an earlier one. Accept, hold or veto that first.")


def decide(ctx: Context, row: DraftItem, verdict: Verdict) -> None:
    row.verdict = verdict
    row.save()
    row.draft.verdicts += 1
    row.draft.save()
    if verdict == Verdict.ACCEPTED:
        item = row.item
        for effect in item.effects:
            apply(ctx, effect)
        if item.portent:
            Portent.objects.create(item=row, heading=row.draft.title, text=item.portent)


def _take_snapshot(draft: Draft, world: Any) -> None:
    if draft.procedure.snapshot and not draft.begun:
        draft.snapshot = _plain(draft.procedure.snapshot(world))
        draft.save()


def _plain(value: object) -> Any:
    """As it will read back from the database, with lists for tuples."""
    return msgspec.json.decode(msgspec.json.encode(value))
