"""An entry as the compendium's page shows it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.urls import reverse
from django.utils.http import urlencode

from campaigns.core.forms import CommandForm
from campaigns.core.models import Seat
from campaigns.core.runner import COMMANDS
from campaigns.core.visibility import GM
from characters.rolldown.sheet.models import Actor

from .models import Entry
from .models.base import Content
from .spreadsheets.columns import Column
from .tables import Table


def _facts(row: Content, skip: tuple[str, ...] = ()) -> list[tuple[str, Any]]:
    """Each field that says something: not empty, not "no", and not a zero left as it came."""

    def speaks(field: Any) -> bool:
        value = getattr(row, field.name)
        return bool(value or (value == 0 and value is not False and field.get_default() != 0))

    shown = (Column(field) for field in row.columns() if field.name not in skip and speaks(field))
    return [(column.heading, column.cell(row)) for column in shown]


@dataclass(frozen=True)
class Offer:
    label: str
    url: str
    values: dict[str, Any]
    one_tap: bool  # Its form has nothing to ask.


@dataclass(frozen=True)
class Card:
    table: Table
    entry: Entry
    seat: Seat
    actor: Actor | None  # Whose sheet a take goes to.

    @property
    def withheld(self) -> tuple[str, ...]:
        return () if self.seat.viewer.sees(GM) else self.entry.for_gm

    @property
    def facts(self) -> list[tuple[str, Any]]:
        return _facts(self.entry, skip=("name", "description", "secret", *self.withheld))

    @property
    def parts(self) -> Iterator[tuple[str, list[list[tuple[str, Any]]]]]:
        for name, model in self.entry.part_models().items():
            rows = [_facts(part) for part in getattr(self.entry, name).all()]
            if rows and name not in self.withheld:
                yield str(model._meta.verbose_name_plural), rows

    @property
    def offers(self) -> Iterator[Offer]:
        for take in self.table.takes:
            spec = COMMANDS[take.command]
            if not (spec.permission(self.seat) and take.when(self.entry)):
                continue
            values = (
                take.field(self.entry) if callable(take.field) else {take.field: self.entry.key}
            )
            fields = spec.form.base_fields
            if "actor" in fields and self.actor:
                values |= {"actor": self.actor.key}
            elif "actor" in fields and fields["actor"].widget.is_hidden:
                continue
            url = reverse("command", args=[self.seat.room.key, take.command])
            one_tap = fields.keys() == values.keys() and spec.form.prepare is CommandForm.prepare
            target = url if one_tap else f"{url}?{urlencode(values)}"
            yield Offer(take.label, target, values, one_tap)

    @property
    def edit_url(self) -> str:
        return self.entry.admin_url("copy" if self.entry.is_shared else "change", self.entry.pk)
