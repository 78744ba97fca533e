"""What one character's Scars can buy (DOWN-5). The dialog and the command read the same list."""

from dataclasses import dataclass

from campaigns.core.models import Seat
from campaigns.core.refusal import Refused
from characters.party.models import Character
from characters.reforged.group.models import group_loop
from characters.reforged.loops import rules as prices
from characters.reforged.loops.models import Loop
from characters.reforged.traces.models import Trace

from .rules import Purchase


@dataclass(frozen=True)
class Offer:
    purchase: Purchase
    row: Loop | Trace
    part: str  # "dice", "source" or "phrase".
    obstacle: str

    @property
    def code(self) -> str:
        return f"{self.part}-{self.row.key}"

    def apply(self, phrase: str) -> str:
        """Change the row, unsaved, and say how."""
        row = self.row
        if isinstance(row, Trace):
            former, row.phrase = str(row), phrase
            return f"The {row.role} {former} is now {row}"
        if self.part == "dice":
            row.dice += 1
            return f"{row}: {row.dice - 1} → {row.dice} dice"
        row.source_level, row.source = row.source_level + 1, row.source + 1  # D12
        return f"{row.source_name}: level {row.source_level - 1} → {row.source_level}"


class Shop:
    def __init__(self, seat: Seat, character: Character) -> None:
        self.sheet = character.reforged_sheet
        self.resonance = group_loop(seat).dice
        self.cap = prices.cap(self.resonance)
        self.offers: dict[str, Offer] = {}
        for loop in Loop.visible_to(seat).filter(holder=character):
            dice, level = loop.dice, loop.source_level
            self._offer(Purchase(loop.name, prices.dice_price(dice), dice), loop, "dice")
            self._offer(
                Purchase(loop.source_name, prices.source_price(level), level), loop, "source"
            )
        for trace in Trace.visible_to(seat).filter(loop__holder=character).select_related("loop"):
            self._offer(Purchase(trace.phrase, prices.REWORDING_PRICE), trace, "phrase")

    @property
    def levels(self) -> list[Offer]:
        return [offer for offer in self.offers.values() if isinstance(offer.row, Loop)]

    @property
    def rewordings(self) -> list[Offer]:
        return [offer for offer in self.offers.values() if isinstance(offer.row, Trace)]

    def _offer(self, purchase: Purchase, row: Loop | Trace, part: str) -> None:
        obstacle = ""
        try:
            purchase.check(self.sheet.scars, self.resonance)
        except Refused as refusal:
            obstacle = str(refusal)
        offer = Offer(purchase, row, part, obstacle)
        self.offers[offer.code] = offer
