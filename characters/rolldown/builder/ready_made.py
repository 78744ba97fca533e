"""Characters to start from. Each spends exactly the book's 30 XP."""

from dataclasses import dataclass, field

from characters.rolldown.advancement.patterns import PATTERNS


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

    def as_form(self) -> dict[str, str]:
        """The builder's fields, filled in."""
        pattern = PATTERNS[self.arc]
        data = {"name": self.name, "concept": self.concept, "title": self.arc}
        data |= {"opening": pattern.opening, "climax": pattern.climax}
        data |= {stat.lower(): dice for stat, dice in self.stats.items()}
        for prefix, rows in (("skill", self.skills), ("item", self.items)):
            for n, (name, dice) in enumerate(rows.items()):
                data |= {f"{prefix}_{n}": name, f"{prefix}_{n}_dice": dice}
        data |= {f"relationship_{n}": name for n, name in enumerate(self.relationships)}
        return data | {f"relationship_{n}_dice": dice for n, dice in self.bond_dice.items()}


READY_MADE = {
    "Soldier": ReadyMade(
        "Hale Corrigan",
        "A sergeant whose regiment marched off without her",
        {"Might": "2d6", "Grit": "1d6"},
        {"Swordplay": "2d6"},
        {"Arming sword": "2d6", "Dented shield": "1d6"},
        ("", "Colonel Ashby", ""),
        "Leadership",
        {1: "2d6"},
    ),
    "Scout": ReadyMade(
        "Wren Tolliver",
        "A poacher who knows every path but the one home",
        {"Finesse": "1d6", "Wits": "2d6"},
        {"Archery": "2d4", "Tracking": "2d4"},
        {"Yew bow": "2d6", "Snares": "2d4"},
        ("", "My brother Col", ""),
        "Revenge",
    ),
    "Scholar": ReadyMade(
        "Isaude Venn",
        "A librarian in pursuit of one overdue book",
        {"Intellect": "2d8"},
        {"Old lore": "2d4", "Languages": "1d4", "Physic": "1d4"},
        {"Commonplace book": "2d6", "Reading lamp": "1d6"},
        ("", "Provost Aldous", ""),
        "Mystery",
    ),
    "Rogue": ReadyMade(
        "Nim Farthing",
        "A burglar who is trying to put things back",
        {"Finesse": "2d6", "Presence": "1d6"},
        {"Sneaking": "2d4", "Locks": "1d4", "Lying": "1d4"},
        {"Lockpicks": "2d6", "Boot knife": "2d4"},
        ("", "The widow I robbed", ""),
        "Redemption",
    ),
    "Healer": ReadyMade(
        "Tobit Marsh",
        "A horse doctor who is widening his practice",
        {"Wits": "1d6", "Grit": "1d6", "Presence": "1d6"},
        {"Medicine": "2d6"},
        {"Surgeon's roll": "2d6", "Walking staff": "1d6"},
        ("", "Old Mother Rue", ""),
        "Mastery",
        {1: "2d6"},
    ),
}
