"""A table's columns, and its values as cells."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import zip_longest
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.text import capfirst

from campaigns.core.models import Seat
from characters.rolldown.compendium.models import Entry
from characters.rolldown.compendium.models.base import Content, fold

from .files import Cell

YES, NO = ("yes", "y", "true", "1", "x", "✓"), ("no", "n", "false", "0")
# As in 1,250. A second group or a fraction, the `rest`, shows that the mark is for thousands.
GROUPED = re.compile(
    r"[+-]?[1-9]\d{0,2}(?P<mark>[.,])\d{3}(?P<rest>((?P=mark)\d{3})*((?!(?P=mark))[.,]\d+)?)"
)


def bare(text: str) -> str:
    """A heading or a choice, without its case, spacing or punctuation."""
    return "".join(letter for letter in fold(text) if letter.isalnum())


def tidied(text: str) -> str:
    """With one way of writing an accent, and one of ending a line."""
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


@dataclass(frozen=True)
class Column:
    field: models.Field[Any, Any]
    part: str = ""  # The related name of the inline rows that it belongs to.
    prefix: str = ""

    @property
    def heading(self) -> str:
        return str(capfirst(f"{self.prefix}{self.field.verbose_name}"))

    @property
    def choices(self) -> dict[Any, str]:
        return {value: str(label) for value, label in self.field.flatchoices if value != ""}

    @property
    def hint(self) -> str:
        """What to type, for the page that lists the columns."""
        if isinstance(self.field, models.BooleanField):
            return "yes or no"
        return ", ".join(self.choices.values())

    def cell(self, row: Content | None) -> Cell:
        value = getattr(row, self.field.name, None)
        if isinstance(value, bool):
            return YES[0] if value else NO[0]
        if value in self.choices:
            return self.choices[value]
        if isinstance(value, float) and value.is_integer():
            return int(value)
        if isinstance(value, str):
            return tidied(value).strip()
        return "" if value is None else value

    def value(self, text: str) -> Any:
        """What a cell that is not empty means. The model's form validates it afterwards."""
        if isinstance(self.field, models.BooleanField):
            if fold(text) not in YES + NO:
                raise ValidationError(f"Write yes or no, not “{text:.40}”.")
            return fold(text) in YES
        if self.choices:
            return self._chosen(text)
        if isinstance(self.field, models.IntegerField | models.FloatField):
            return self._number(text)
        return text if isinstance(self.field, models.TextField) else " ".join(text.split())

    def _chosen(self, text: str) -> Any:
        for same in (fold, bare):
            for names in (self.choices, {value: str(value) for value in self.choices}):
                found = [value for value, name in names.items() if same(name) == same(text)]
                if len(found) == 1:
                    return found[0]
        raise ValidationError(f"“{text:.40}” is not one of: {self.hint}.")

    def _number(self, text: str) -> str:
        text = re.sub(r"(?<=\d)[\s'’](?=\d{3}\b)", "", text).replace("−", "-")
        if grouped := GROUPED.fullmatch(text):
            mark, whole = grouped["mark"], isinstance(self.field, models.IntegerField)
            if grouped["rest"] or (whole and mark == ","):
                text = text.replace(mark, "")
            elif whole or mark == ",":
                plain = text.replace(mark, "")
                raise ValidationError(
                    f"{text} could be thousands or a fraction. Write it like {plain}."
                )
        text = text.replace(",", ".")
        return f"{Decimal(text):f}" if re.fullmatch(r"-?\d+(\.\d+)?[eE][+-]?\d\d?", text) else text


def columns(model: type[Entry]) -> list[Column]:
    """The entry's own, and then those of each kind of inline row."""
    inline = (
        Column(field, name, f"{part._meta.verbose_name}: ")
        for name, part in model.part_models().items()
        for field in part.columns()
    )
    return [*map(Column, model.columns()), *inline]


def by_heading(model: type[Entry]) -> dict[str, Column]:
    """A column answers to its heading, and failing that to its field's name."""
    every = columns(model)
    names = {bare(each.prefix + each.field.name): each for each in every}
    return names | {bare(each.heading): each for each in every}


def exported(model: type[Entry], seat: Seat) -> Iterator[list[Cell]]:
    """An entry's second and later inline rows go on rows that repeat only its name."""
    every, parts = columns(model), model.part_models()
    yield [column.heading for column in every]
    for entry in model.visible_to(seat).prefetch_related(*parts):
        inline = (getattr(entry, name).all() for name in parts)
        for line in zip_longest([entry], *inline):
            rows = dict(zip(["", *parts], line, strict=True))
            yield [entry.name, *(column.cell(rows[column.part]) for column in every[1:])]
