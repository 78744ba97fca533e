"""A spell's block, the pool that casts it, and what its tiers do."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from campaigns.core.refusal import Refused
from campaigns.core.words import counted
from characters.rolldown.sheet.rules import Kind, Source

CASTING_STATS = ("Intellect", "Wits", "Presence", "Grit")
ALL_MAGIC = "magic"  # The one skill of a simple setting, which casts everything.
DOUBLING = 2  # MAG-8: added to the target each time that the range doubles.


class Aim(StrEnum):
    FOES = "foes"
    FRIENDS = "friends"
    NOBODY = "nobody"


class Chooser(StrEnum):
    CASTER = "caster"
    TARGET = "target"


def names_in(text: str) -> list[str]:
    """From "Intellect or Wits", or "Arcane, Evocation"."""
    return [name.strip() for name in re.split(r"[,;/]|\bor\b", text, flags=re.I) if name.strip()]


@dataclass(frozen=True)
class Effect:
    """One tier, whole: it does not build on the tiers below it. Stored, so fields need defaults."""

    at: int  # Groups above the minimum or, for a channelled spell, segments.
    text: str = ""
    targets: int | None = None  # How many it reaches. None is all who were named.
    damage: int = 0
    splash: int | None = None  # To each target but the first, where that differs.
    chooser: str = ""
    first: str = ""
    armour_damage: int = 0
    debuff: str = ""
    debuff_dice: str = ""
    debuff_spreads: bool = True
    healing: int = 0
    healing_splits: bool = False
    cleanses: bool = False
    buff: str = ""
    buff_dice: str = ""
    buff_defends: bool = False
    reflects: int = 0
    summons: str = ""
    wall: str = ""
    wall_dice: str = ""

    def reaches(self, place: int) -> bool:
        return self.targets is None or place < self.targets

    def damage_to(self, place: int) -> int:
        return self.splash if place and self.splash is not None else self.damage

    def afflicts(self, place: int) -> bool:
        return bool(self.debuff) and (self.debuff_spreads or not place)

    def __str__(self) -> str:
        return self.text or "; ".join(self.workings()) or "It takes effect"

    def workings(self) -> list[str]:
        """What Meanwhile will do, for a tier that has no words of its own."""
        parts = {
            f"{counted(self.damage, 'step')} of damage": self.damage,
            f"{self.splash} to each other target": self.splash,
            f"{self.armour_damage} to armour": self.armour_damage,
            f"{self.debuff} {self.debuff_dice}": self.debuff,
            f"restores {counted(self.healing, 'step')}": self.healing,
            "ends debuffs": self.cleanses,
            f"{self.buff} {self.buff_dice}": self.buff,
            f"reflects {counted(self.reflects, 'step')}": self.reflects,
            f"summons {self.summons}": self.summons,
            f"{self.wall} {self.wall_dice}".strip(): self.wall,
        }
        return [part for part, holds in parts.items() if holds]


@dataclass(frozen=True)
class Block:
    """MAG-2: all that a spellbook copies from the compendium. Stored, like `Effect`."""

    name: str
    complexity: int
    minimum: int
    description: str = ""
    range: str = ""
    stats: str = ""
    skills: str = ""
    components: str = ""
    aim: str = Aim.NOBODY
    harms: str = ""
    resisted_with: str = ""
    counters: bool = False
    interrupt: str = ""  # Dice. Only a channelled spell has them.
    study_minimum: int = 0
    needs_arc: bool = False
    tiers: tuple[Effect, ...] = ()

    @property
    def channelled(self) -> bool:
        return bool(self.interrupt)

    @property
    def sizes(self) -> list[int]:
        """MAG-9: the clocks worth declaring. One between two tiers would only waste a round."""
        return sorted({tier.at for tier in self.tiers if tier.at > 1})

    @property
    def most_targets(self) -> int | None:
        limits = [tier.targets for tier in self.tiers]
        return None if None in limits else max(filter(None, limits), default=1)

    @property
    def is_area(self) -> bool:
        """Whether it treats all of its targets alike, so that none is the first."""
        alike = (t.targets is None and t.splash is None and t.debuff_spreads for t in self.tiers)
        return bool(self.tiers) and all(alike)

    def tier(self, reached: int) -> Effect:
        """R23, R27: the highest within reach. Below them all, it works and the GM says how."""
        within = (tier for tier in self.tiers if tier.at <= reached)
        return max(within, key=lambda tier: tier.at, default=Effect(0))

    def has_skill(self, name: str) -> bool:
        skills = [skill.casefold() for skill in names_in(self.skills)]
        return not skills or name.casefold() in (*skills, ALL_MAGIC)

    def lacks_skill(self, sheet: Iterable[Source]) -> bool:
        skills = (each.name for each in sheet if each.kind == Kind.SKILL)
        return bool(self.skills) and not any(map(self.has_skill, skills))

    def suits(self, source: Source) -> bool:
        """MAG-1, R23: the block names the stat and the skill."""
        if source.kind == Kind.STAT:
            return source.name in (names_in(self.stats) or CASTING_STATS)
        return source.kind != Kind.SKILL or self.has_skill(source.name)

    def require_pool(self, pool: Iterable[Source]) -> None:
        for source in pool:
            if not self.suits(source):
                wanted = self.stats if source.kind == Kind.STAT else self.skills
                raise Refused(f"{self.name} is cast with {wanted}, not {source.name}.")

    @property
    def can_stretch(self) -> bool:
        return any(letter.isdigit() for letter in self.range)

    def stretched(self, doublings: int) -> str:
        """MAG-8: the range, doubled so many times."""
        return re.sub(r"\d+", lambda found: str(int(found[0]) << doublings), self.range, count=1)

    def varied(self, name: str, doublings: int, harder: int, debuff: str) -> "Block":
        """MAG-8: the same tiers in another guise."""

        def renamed(tier: Effect) -> Effect:
            if not (debuff and tier.debuff):
                return tier
            return replace(tier, debuff=debuff, text=tier.text.replace(tier.debuff, debuff))

        return replace(
            self,
            name=name,
            complexity=max(1, self.complexity + DOUBLING * doublings + harder),
            range=self.stretched(doublings),
            tiers=tuple(map(renamed, self.tiers)),
        )


def level_of(groups: int, minimum: int) -> int | None:
    """R3: the groups above the minimum, or None for a spell that fails."""
    return groups - minimum if groups >= max(1, minimum) else None


def best_pool(suitable: Iterable[Source]) -> list[Source]:
    """The strongest stat and skill: a first pool, for a caster to add to."""
    usable = sorted(suitable, key=lambda each: each.count * each.size)
    best = {each.kind: each for each in usable if not each.exhausted}
    return [best[kind] for kind in (Kind.STAT, Kind.SKILL) if kind in best]


def ailing(sheet: Iterable[Source]) -> list[Source]:
    """The stats that could be healed, the neediest first."""
    worn = (each for each in sheet if each.kind == Kind.STAT and each.steps_down)
    return sorted(worn, key=lambda each: (not each.exhausted, -each.steps_down))


def healed(sheet: Sequence[Source], steps: int, *, splits: bool) -> list[Source]:
    """The neediest stat takes it all, unless the tier may split and a step each does more good."""
    worn = ailing(sheet)
    whole, shared = worn[:1], worn[:steps]
    revived = sum(each.exhausted for each in shared)
    if splits and whole and (revived > 1 or len(shared) > whole[0].steps_down):
        return [each.stepped(1) for each in shared]
    return [each.stepped(steps) for each in whole]
