"""Putting back what one submission changed. No command writes its own undo."""

from typing import cast

import msgspec
from django.db import IntegrityError, models, transaction

from .context import Context
from .journal import Change, snapshot
from .models import Submission, Tracked
from .refusal import Refused


def revert(ctx: Context, submission: Submission) -> list[Tracked]:
    """Returns the rows that were restored, and not those that were removed."""
    if submission.undone:
        raise Refused("That has been undone already.")
    if not submission.undoable:
        raise Refused("That cannot be undone. Dice that are rolled stay rolled.")
    # Deleting only unclaimed jobs settles a race with a worker, which claims without the lock.
    submission.jobs.filter(attempts=0).delete()
    if submission.jobs.exists():
        raise Refused("The world has already moved on from that, so it cannot be undone.")

    changes = msgspec.convert(submission.changes, list[Change])
    rows = [(_as_left(ctx, change), change) for change in changes]
    try:
        with transaction.atomic():
            _put_back(rows)
    except IntegrityError as error:
        raise Refused("Something that happened later is in the way. Undo that first.") from error
    submission.undone = True
    submission.save(update_fields=["undone"])
    return [row for row, change in rows if change.before is not None]


def _as_left(ctx: Context, change: Change) -> Tracked:
    """The row, provided that it is still as the submission left it."""
    row = cast(Tracked | None, change.row())
    if row and not row.may_be_reverted(ctx.seat, set(change.after)):
        raise Refused("Only the GM can undo that now.")
    now = snapshot(row) if row else {}
    # A field that a later version has dropped cannot have changed.
    if row is None or any(now.get(name, left) != left for name, left in change.after.items()):
        kind = change.stored_as._meta.verbose_name
        raise Refused(f"That {kind} has changed since. Undo the later change first.")
    return row


def _put_back(rows: list[tuple[Tracked, Change]]) -> None:
    """Newest first, so that no step breaks a constraint that held on the way forward."""
    held = []  # New rows that an earlier one of the same submission was then pointed at.
    for row, change in reversed(rows):
        if change.before is None:
            if _is_pointed_at(row):
                held.append(row)
            else:
                models.Model.delete(row)
            continue
        for column in row._meta.concrete_fields:
            if column.attname in change.before:
                value = change.before[column.attname]
                setattr(row, column.attname, None if value is None else column.to_python(value))
        row.save()
    while held:
        free = next((row for row in held if not _is_pointed_at(row)), None)
        if free is None:
            kind = held[0]._meta.verbose_name
            raise Refused(f"Something later depends on that {kind}, so it has to stay.")
        held.remove(free)
        models.Model.delete(free)


def _is_pointed_at(row: Tracked) -> bool:
    return any(
        link.field.model._base_manager.filter(**{link.field.name: row.pk}).exists()
        for link in row._meta.get_fields(include_hidden=True)
        if isinstance(link, models.ManyToOneRel) and not link.parent_link
    )
