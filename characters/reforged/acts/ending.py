"""What the end of an Act changes (ACT-10). The preview and the command read the same list."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from campaigns.core.models import Seat
from campaigns.core.refusal import Refused
from campaigns.core.words import counted
from characters.reforged.actions.models import Action
from characters.reforged.loops.models import Asset, Sheet
from characters.reforged.marks.models import Mark
from characters.reforged.traces.models import Trace


@dataclass(frozen=True)
class Keeping:
    """TRC-5: a temporary Trace stays, by decree or for a character's Scars."""

    payer: Sheet | None = None
    price: int = 0


def cuts_to_scars(sheet: Sheet) -> str:
    scars = f"Scars {sheet.scars} → {sheet.scars + sheet.cuts}"
    return f"{sheet} turns {counted(sheet.cuts, 'Cut')} into experience: {scars}."


def heal(sheet: Sheet, spent: int = 0) -> None:
    sheet.cuts, sheet.scars = 0, max(0, sheet.scars + sheet.cuts - spent)
    sheet.save()


class Ending:
    def __init__(self, seat: Seat, kept: Mapping[Trace, Keeping]) -> None:
        self.kept = kept
        self.sheets = list(Sheet.visible_to(seat).select_related("character"))
        self.traces = list(Trace.visible_to(seat).filter(permanent=False))
        self.unanswered = Action.visible_to(seat).filter(awaits_consequence=True)
        self.assets = list(Asset.visible_to(seat))
        self.marks = list(Mark.visible_to(seat).filter(is_debt=False).select_related("character"))

    def spent_by(self, sheet: Sheet) -> int:
        return sum(each.price for each in self.kept.values() if each.payer == sheet)

    def check(self) -> None:
        """D17: Traces are paid for once Cuts have become Scars."""
        for sheet in self.sheets:
            if (due := self.spent_by(sheet)) > (held := sheet.scars + sheet.cuts):
                price = counted(due, "Scar")
                raise Refused(f"Keeping costs {sheet} {price}, and they will have {held}.")

    def lines(self) -> Iterator[str]:
        yield from (cuts_to_scars(sheet) for sheet in self.sheets if sheet.cuts)
        for trace in self.traces:
            if (keeping := self.kept.get(trace)) is None:
                yield f"{trace} fades."
            elif keeping.payer:
                yield f"{keeping.payer} keeps {trace} for {counted(keeping.price, 'Scar')}."
            else:
                yield f"{trace} stays, by the GM's decree."
        yield from (
            f"{action.character}'s failure goes without a Consequence."
            for action in self.unanswered
        )
        yield from (
            f"{asset.pool_name} is gone, with {asset.left} unspent." for asset in self.assets
        )
        yield from (f"{mark} becomes a debt of Severity {mark.severity}." for mark in self.marks)

    def apply(self) -> None:
        for sheet in self.sheets:
            heal(sheet, self.spent_by(sheet))
        for trace in self.traces:
            trace.permanent, trace.keeper = trace in self.kept, None
            trace.archived = not trace.permanent
            trace.save()
        for action in self.unanswered:
            action.awaits_consequence = False
            action.save()
        for asset in self.assets:
            asset.archive()
        for mark in self.marks:
            mark.is_debt = True
            mark.save()
