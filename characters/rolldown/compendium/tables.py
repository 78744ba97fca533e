"""The register of tables. One call gives a model its admin, cards, checklist and spreadsheet."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.contrib import admin
from django.utils.text import capfirst, slugify

from .admin import EntryAdmin
from .models import Entry

Shipped = dict[str, Any]


def entry(name: str, description: str = "", **fields: Any) -> Shipped:
    """A shipped entry. Its inline rows are a list of dictionaries under their related name.

    The name is its identity from one release to the next.
    """
    return {"name": name, "description": description, **fields}


@dataclass(frozen=True)
class Take:
    """A button on a card, for those who may run the command. It opens that command's form.

    The entry goes in `field`. If the form has an `actor`, the reader's character goes there.
    """

    label: str
    command: str
    field: str
    when: Callable[[Any], bool] = bool


class Need:
    """A line of the setting checklist. Any entry with the values in `where` meets it."""

    def __init__(self, rule: str, label: str, *, optional: bool = False, **where: Any) -> None:
        self.rule, self.label, self.optional, self.where = rule, label, optional, where


@dataclass(frozen=True)
class Table:
    model: type[Entry]
    icon: str
    needs: Sequence[Need]
    takes: Sequence[Take]
    card: str
    book: Sequence[Shipped]
    starter: Sequence[Shipped]

    @property
    def title(self) -> str:
        return str(capfirst(self.model._meta.verbose_name_plural))

    @property
    def key(self) -> str:
        return slugify(self.title)


TABLES: dict[str, Table] = {}


def register(
    model: type[Entry],
    *,
    icon: str,
    needs: Sequence[Need],
    takes: Sequence[Take] = (),
    card: str = "",
    book: Sequence[Shipped] = (),
    starter: Sequence[Shipped] = (),
    admin_class: type[EntryAdmin] = EntryAdmin,
) -> None:
    """Call it in an app's `content` module.

    `book` holds the rulebook's samples, and `starter` what goes when a GM hides the starter
    setting. `card` is a template that draws an `entry` in place of the plain list of its fields.
    """
    table = Table(model, icon, needs, takes, card, book, starter)
    if TABLES.setdefault(table.key, table) is not table:
        raise TypeError(f"Two tables are called {table.title}.")
    admin.site.register(model, admin_class)
