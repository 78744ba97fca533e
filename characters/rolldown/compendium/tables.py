"""The register of tables. One call gives a model its admin, cards, checklist and spreadsheet."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.text import capfirst, slugify

from .models import Entry

Shipped = dict[str, Any]

CHAPTERS = {
    "SET-1": "Skills",
    "SET-2": "Equipment",
    "SET-3": "Economy",
    "SET-4": "Magic and the divine",
    "SET-5": "Ancestries and backgrounds",
    "SET-6": "Starting out",
    "SET-7": "Places and languages",
    "SET-8": "Factions",
    "SET-9": "Enemies and people",
    "SET-10": "Hazards",
    "SET-11": "Adventure and death",
}


def entry(name: str, description: str = "", **fields: Any) -> Shipped:
    """A shipped entry. Its inline rows are a list of dictionaries under their related name.

    The name is its identity from one release to the next.
    """
    return {"name": name, "description": description, **fields}


@dataclass(frozen=True)
class Take:
    """A button on a card, for those who may run the command. It opens that command's form.

    The entry goes in `field`. If the form has an `actor`, the reader's character goes there.
    In place of a field's name, a function can give the values that the form opens with.
    """

    label: str
    command: str
    field: str | Callable[[Any], dict[str, Any]]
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
) -> None:
    """Call it in an app's `content` module.

    `book` holds the rulebook's samples, and `starter` what goes when a GM hides the starter
    setting. `card` is a template that draws an `entry` in place of the plain list of its fields.
    """
    table = Table(model, icon, needs, takes, card, book, starter)
    if TABLES.setdefault(table.key, table) is not table:
        raise TypeError(f"Two tables are called {table.title}.")


def in_order() -> list[Table]:
    """As the checklist has them."""

    def place(table: Table) -> tuple[int, str]:
        rules = [need.rule for need in table.needs] or ["SET-11"]
        return list(CHAPTERS).index(rules[0]), table.title

    return sorted(TABLES.values(), key=place)
