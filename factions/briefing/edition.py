"""A draft laid out to be read in two minutes: a few headlines, and the rest folded away."""

from dataclasses import dataclass
from functools import cached_property

from campaigns.core.models import Event

from . import rules
from .models import Draft, DraftItem, Portent
from .rules import Verdict

MOST_FOLDED = 40  # More than this are drawn only when asked for.


@dataclass
class Edition:
    draft: Draft
    preface: object = None
    acceptance: Event | None = None  # The latest, which can be undone.
    traced: str = ""  # The key of a portent, whose item is then a headline.
    in_full: bool = False
    is_past: bool = False

    @cached_property
    def rows(self) -> list[DraftItem]:
        return self.draft.rows

    @cached_property
    def overtaken(self) -> list[str]:
        return self.draft.overtaken()

    @cached_property
    def pending(self) -> list[DraftItem]:
        return [row for row in self.rows if row.verdict == Verdict.PENDING]

    @cached_property
    def outcome(self) -> str:
        return self.draft.outcome

    @cached_property
    def turns(self) -> int:
        return len({row.item.when for row in self.rows})

    @cached_property
    def headlines(self) -> list[DraftItem]:
        """In the order that they happen. One that is held or asks for words is never folded.

        Nor is one that the GM has edited or rerolled, which would vanish under their hand.
        """
        front = rules.front_page([row.item for row in self.rows])

        def leads(row: DraftItem) -> bool:
            asks = any(knob.ask for knob in row.item.knobs)
            traced = hasattr(row, "portent") and row.portent.key == self.traced
            handled = row.verdict == Verdict.HELD or bool(row.rerolls or row.edits)
            return row.slot in front or handled or asks or traced

        return [row for row in self.rows if leads(row)]

    @cached_property
    def folds(self) -> list[tuple[str, list[DraftItem]]]:
        rest = [row for row in self.rows if row not in self.headlines]
        folds = (
            ("other result", [row for row in rest if not row.item.routine]),
            ("routine item", [row for row in rest if row.item.routine]),
        )
        return [(name, rows) for name, rows in folds if rows]

    @property
    def folded(self) -> int:
        return len(self.rows) - len(self.headlines)

    @property
    def draws_folds(self) -> bool:
        decided = self.is_past and not any(row.is_open for row in self.rows)
        return self.in_full or not (decided or self.folded > MOST_FOLDED)

    @cached_property
    def reworked(self) -> list[DraftItem]:
        return [row for row in self.rows if row.was_reworked]

    @cached_property
    def lapsed(self) -> list[DraftItem]:
        """Those that leaned on something which did not happen."""
        return [row for row in self.draft.items.all() if row.lapsed and row not in self.rows]

    @cached_property
    def leading(self) -> dict[str, int]:
        """By slot, how many earlier results accepting it takes along."""
        drawn = self.rows if self.draws_folds else self.headlines
        return {row.slot: len(self.draft.leading_to(row)) for row in drawn if row.is_open}

    @cached_property
    def unrevealed(self) -> list[Portent]:
        portents = (row.portent for row in self.headlines if hasattr(row, "portent"))
        return [portent for portent in portents if not portent.audience.is_public]
