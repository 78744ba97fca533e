"""What importing some rows would change, and what is wrong with them. Planning saves nothing."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cache
from itertools import zip_longest
from typing import Any, Self, TypeVar

from django.apps import apps
from django.core.exceptions import ValidationError
from django.forms import ModelForm, modelform_factory
from openpyxl.utils import get_column_letter

from campaigns.core.models import Seat
from campaigns.core.refusal import Refused
from campaigns.core.words import listed
from characters.rolldown.compendium.models import Entry, Part
from characters.rolldown.compendium.models.base import Content, fold
from characters.rolldown.compendium.tables import TABLES, Table

from .columns import Column, bare, by_heading, columns
from .sections import Section, sections

C = TypeVar("C", bound=Content)
Cells = dict[Column, str]
Line = tuple[str, Cells]  # Where a row is, in words, and what it holds.


@dataclass
class Change:
    stored: Entry | None
    wanted: Entry
    parts: dict[str, list[Part]]  # Only the kinds of inline row that differ.
    differences: list[str]

    @property
    def concerns_players(self) -> bool:
        return any(entry and not entry.secret for entry in (self.stored, self.wanted))

    @property
    def kind(self) -> str:
        return str(self.wanted._meta.verbose_name)

    def apply(self) -> None:
        entry = self.stored.own() if self.stored else self.wanted
        _overwrite(entry, self.wanted)
        for name, wanted in self.parts.items():
            for stored, part in zip_longest(getattr(entry, name).order_by("pk"), wanted):
                if part is None:
                    stored.archive()
                else:
                    _overwrite(stored or part.under(entry), part)


def _overwrite(row: Content, source: Content) -> None:
    for name, value in source.values().items():
        setattr(row, name, value)
    row.save()


@cache
def _form(label: str) -> type[ModelForm[Any]]:
    model = apps.get_model(label)
    return modelform_factory(model, fields=[column.name for column in model.columns()])


@dataclass
class Plan:
    seat: Seat
    changes: list[Change] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    unchanged: int = 0

    @classmethod
    def of(cls, seat: Seat, text: str, table: Table | None) -> Self:
        plan = cls(seat)
        try:
            plan._read(sections(text), table)
        except Refused as refusal:
            plan.problems.append(str(refusal))
        return plan

    @property
    def tally(self) -> str:
        new = sum(change.stored is None for change in self.changes)
        return f"{new} new, {len(self.changes) - new} changed, {self.unchanged} unchanged"

    def _read(self, found: list[Section], chosen: Table | None) -> None:
        if not any(section.headings for section in found):
            raise Refused("No row of headings was found. One column must be headed Name.")
        lines: dict[type[Entry], dict[str, list[Line]]] = defaultdict(lambda: defaultdict(list))
        for section in found:
            if section.headings:
                model = _table_of(section, chosen).model
                self._gather(section, model, lines[model])
            else:
                self.skipped.append(
                    f"Left out {section.sheet or 'the top'}: it has no Name column."
                )
        for model, by_name in lines.items():
            visible = model.visible_to(self.seat).prefetch_related(*model.part_models())
            stored = {entry.folded: entry for entry in visible}
            for name, its_lines in by_name.items():
                self._compare(model, stored.get(name), its_lines)

    def _gather(self, section: Section, model: type[Entry], lines: dict[str, list[Line]]) -> None:
        """File each row under its entry's name."""
        known, name = by_heading(model), ""
        headed = [known.get(bare(heading)) for heading in section.headings]
        for column, times in Counter(filter(None, headed)).items():
            if times > 1:
                raise Refused(f"Two columns are headed {column.heading}. Remove one.")
        if unknown := [f"“{h:.40}”" for h in section.headings if h and bare(h) not in known]:
            self.skipped.append(f"Left out {listed(unknown)}: no such column.")
        for number, texts in section.rows:
            where = f"{section.sheet}, row {number}" if section.sheet else f"Row {number}"
            paired = list(zip_longest(section.headings, headed, texts))
            cells = {column: text or "" for _, column, text in paired if column}
            stray = [n for n, (heading, _, text) in enumerate(paired, 1) if text and not heading]
            own = any(text for column, text in cells.items() if not column.part)
            name = fold(cells[known["name"]]) or ("" if own else name)
            if stray:
                letter = get_column_letter(stray[0])
                self.problems.append(
                    f"{where}: column {letter} has no heading. If a cell holds a comma or a "
                    "semicolon, put it in quotation marks."
                )
            elif name:
                lines[name].append((where, cells))
            elif any(cells.values()):
                self.problems.append(f"{where}: it has no name.")

    def _compare(self, model: type[Entry], stored: Entry | None, lines: list[Line]) -> None:
        known = len(self.problems)
        wanted = self._validated(model(), stored, *self._merged(lines))
        differences = [
            column.heading.lower()
            for column in map(Column, model.columns())
            if column.cell(stored) != column.cell(wanted)
        ]
        parts = {}
        for name, part in model.part_models().items():
            inline = [(at, {c: t for c, t in row.items() if c.part == name}) for at, row in lines]
            if not any(cells for _, cells in inline):
                continue  # The file says nothing about this kind of row.
            had = list(getattr(stored, name).all()) if stored else []
            filled = [line for line in inline if any(line[1].values())]
            rows = [
                self._validated(part.under(wanted), _same_row(had, cells), where, cells)
                for where, cells in filled
            ]
            if list(map(_cells, rows)) != list(map(_cells, had)):
                parts[name] = rows
                differences.append(str(part._meta.verbose_name_plural))
        if len(self.problems) > known:
            return
        if differences:
            self.changes.append(Change(stored, wanted, parts, differences))
        else:
            self.unchanged += 1

    def _merged(self, lines: list[Line]) -> Line:
        """An entry's own cells. Rows that repeat its name may add inline rows, and not disagree."""
        merged: Cells = {}
        for where, cells in lines:
            for column, text in cells.items():
                earlier = merged.get(column, "")
                if earlier and text and fold(earlier) != fold(text):
                    self.problems.append(
                        f"{where}: the same name is in {lines[0][0].replace('Row', 'row')}, "
                        f"with something else under {column.heading}."
                    )
                    break
                if not column.part:
                    merged[column] = earlier or text
        return lines[0][0], merged

    def _validated(self, blank: C, stored: Content | None, where: str, cells: Cells) -> C:
        """`blank`, filled in from the cells and otherwise as stored, by the admin's own rules."""
        data, errors = (stored or blank).values(), {}
        for column, text in cells.items():
            name = column.field.name
            # An entry's name finds it in any letter case, and keeps its spelling.
            finds_it = name == "name" and not column.part
            if stored and (finds_it or text == str(column.cell(stored))):
                continue
            try:
                if text or column.field.blank:
                    data[name] = column.value(text) if text else None
            except ValidationError as error:
                errors[name] = error.messages
        if stored and data == stored.values():
            vars(blank).update(data)
            return blank
        headings = {each.name: f", {Column(each).heading}" for each in blank.columns()}
        headings |= {column.field.name: f", {column.heading}" for column in cells}
        form = _form(blank._meta.label)(data, instance=blank)
        found = {name: list(messages) for name, messages in form.errors.items()}
        if errors or len(found) > 1:
            found.pop("__all__", None)  # A rule across fields means little until each is right.
        for name, messages in (found | errors).items():
            self.problems.append(f"{where}{headings.get(name, '')}: {' '.join(map(str, messages))}")
        return blank


def _same_row(stored: list[Content], cells: Cells) -> Content | None:
    """The one inline row that begins as these cells do. It supplies the columns left out."""
    column, text = next(iter(cells.items()))
    alike = [row for row in stored if fold(str(column.cell(row))) == fold(text)]
    return alike[0] if len(alike) == 1 else None


def _cells(row: Content) -> list[Any]:
    return [Column(each).cell(row) for each in row.columns()]


def _table_of(section: Section, chosen: Table | None) -> Table:
    """The table that the sheet is named for, the one chosen, or the one that its headings fit."""
    for table in TABLES.values():
        if section.sheet and bare(section.sheet) in (bare(table.title), bare(table.title[:31])):
            return table
    if chosen:
        return chosen
    headings = set(map(bare, section.headings))
    fits = {key: len(headings & by_heading(each.model).keys()) for key, each in TABLES.items()}
    best = [TABLES[key] for key, fit in fits.items() if fit == max(fits.values())]
    whole = [each for each in best if len(columns(each.model)) == fits[each.key]]
    if len(best := whole or best) > 1:
        raise Refused("Those headings fit more than one table. Choose the table.")
    return best[0]
