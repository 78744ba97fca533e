"""The rows that the running command has changed, before and after. Undo reads them back."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

import msgspec
from django.apps import apps
from django.db import models

Snapshot = dict[str, Any]


@dataclass
class Change:
    model: str
    pk: int
    before: Snapshot | None  # None when the command made the row.
    after: Snapshot

    def row(self) -> models.Model | None:
        """The row as it is now."""
        found: models.Model | None = self.stored_as._base_manager.filter(pk=self.pk).first()
        return found

    @property
    def stored_as(self) -> type[models.Model]:
        return apps.get_model(self.model)


@dataclass
class Journal:
    room_id: int
    rows: dict[tuple[str, int], Change] = field(default_factory=dict)

    def note(self, row: models.Model, before: Snapshot | None) -> None:
        """Keep a row's first `before` and last `after`.

        A new row stays where it was made and a changed one moves to the end, so that going
        backwards lets go of a row before removing it.
        """
        key = (row._meta.label_lower, row.pk)
        if earlier := self.rows.get(key):
            before = earlier.before
            if before is not None:
                del self.rows[key]
        self.rows[key] = Change(*key, before, snapshot(row))

    def changes(self) -> list[Change]:
        """New rows whole, and of the others only the fields that ended up different."""
        changes = []
        for change in self.rows.values():
            if change.before is None:
                changes.append(change)
            elif after := {k: v for k, v in change.after.items() if v != change.before[k]}:
                before = {name: change.before[name] for name in after}
                changes.append(Change(change.model, change.pk, before, after))
        return changes


def snapshot(row: models.Model) -> Snapshot:
    """A row as JSON values that each field's `to_python` reads back."""
    values = {}
    for column in row._meta.concrete_fields:
        value = column.get_prep_value(getattr(row, column.attname))
        values[column.attname] = value.astimezone(UTC) if isinstance(value, datetime) else value
    stored: Snapshot = msgspec.json.decode(msgspec.json.encode(values))
    return stored


_open: ContextVar[Journal | None] = ContextVar("journal", default=None)


def current() -> Journal | None:
    return _open.get()


@contextmanager
def kept_for(room_id: int) -> Iterator[Journal]:
    token = _open.set(journal := Journal(room_id))
    try:
        yield journal
    finally:
        _open.reset(token)
