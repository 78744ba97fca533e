"""A first guess at a pool, from the names on a sheet. Later, people roll what they last did."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from characters.rolldown.sheet.rules import Kind, Source

from .damage import ARMOUR

_ARMS = "sword blade axe bow spear lance dagger knife club mace hammer staff sling gun rifle pistol"
WEAPONS = (*_ARMS.split(), "zweihander", "sabre", "cutlass", "pike", "claw", "bite", "cudgel")
FIGHTING = (*WEAPONS, "fight", "brawl", "melee", "combat", "archer", "shoot", "fenc", "martial")


@dataclass(frozen=True)
class Guess:
    """The stats to choose between, and words that mark a fitting skill or item."""

    stats: Sequence[str]
    skills: Sequence[str] = ()
    items: Sequence[str] = ()

    def __call__(self, sheet: Sequence[Source]) -> list[Source]:
        def of(kind: Kind, words: Sequence[str] = ("",)) -> list[Source]:
            usable = (each for each in sheet if each.kind == kind and not each.exhausted)
            return [each for each in usable if any(w.lower() in each.name.lower() for w in words)]

        stats = of(Kind.STAT, self.stats) or of(Kind.STAT)
        slots = stats, of(Kind.SKILL, self.skills), of(Kind.ITEM, self.items)
        return [strongest(slot) for slot in slots if slot]


def strongest(sources: Iterable[Source]) -> Source:
    return max(sources, key=lambda each: each.count * each.size)


INITIATIVE = Guess(("Wits", "Finesse"), (*FIGHTING, "casting", "psionic"), ("horn", "whistle"))
ATTACK = Guess(("Might", "Finesse"), FIGHTING, WEAPONS)
DEFENCE = Guess(("Finesse", "Grit"), ("dodg", "parry", "block", "shield", "defen", "evas"), ARMOUR)
