"""A character to start from, as the builder's fields."""

from dataclasses import dataclass, field
from typing import Self

from campaigns.core.models import Seat
from characters.rolldown.compendium.models import Archetype, ArcPattern
from characters.rolldown.sheet.rules import STATS, Kind


@dataclass(frozen=True)
class ReadyMade:
    name: str
    concept: str
    stats: dict[str, str]
    skills: dict[str, str]
    items: dict[str, str]
    relationships: tuple[str, str, str]
    arc: str
    bond_dice: dict[int, str] = field(default_factory=dict)

    @classmethod
    def of(cls, entry: Archetype) -> Self:
        stats = {stat: getattr(entry, stat.lower()) for stat in STATS}
        skills, items = (
            {line.name: line.dice for line in entry.lines.all() if line.kind == kind}
            for kind in (Kind.SKILL, Kind.ITEM)
        )
        people, dice = ("", entry.contact, ""), {1: entry.contact_dice}
        return cls(entry.character, entry.concept, stats, skills, items, people, entry.arc, dice)

    def as_form(self, seat: Seat) -> dict[str, str]:
        """The builder's fields, filled in."""
        data = {"name": self.name, "concept": self.concept}
        if arc := ArcPattern.named(seat, self.arc):
            data |= {"title": arc.name, "opening": arc.opening, "climax": arc.climax}
        data |= {stat.lower(): dice for stat, dice in self.stats.items()}
        for prefix, rows in (("skill", self.skills), ("item", self.items)):
            for n, (name, dice) in enumerate(rows.items()):
                data |= {f"{prefix}_{n}": name, f"{prefix}_{n}_dice": dice}
        data |= {f"relationship_{n}": name for n, name in enumerate(self.relationships)}
        return data | {f"relationship_{n}_dice": dice for n, dice in self.bond_dice.items()}
