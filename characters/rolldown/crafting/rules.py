"""Projects, repairs and doses. A faction's building work reads the same table."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from campaigns.core.refusal import Refused
from characters.rolldown.sheet.rules import Source, read_dice


@dataclass(frozen=True)
class Tier:
    name: str
    segments: int
    target: int
    yields: tuple[str, ...]  # R38: the dice that the finished thing may have, the usual first.
    minimum: int = 0

    @property
    def dice(self) -> str:
        return self.yields[0]


# CRAFT-1. Projects and recipes store these keys.
TIERS = {
    "simple": Tier("Simple", 3, 7, ("2d4", "1d4")),
    "common": Tier("Common", 5, 9, ("1d6",)),
    "professional": Tier("Professional", 7, 9, ("2d6",)),
    "fine": Tier("Fine", 10, 11, ("1d8",)),
    "masterwork": Tier("Masterwork", 12, 11, ("2d8",)),
    "extraordinary": Tier("Extraordinary", 15, 13, ("1d10",)),
    "legendary": Tier("Legendary", 20, 13, ("2d10", "3d10", "2d12", "3d12")),
}


class Work(StrEnum):
    MAKE = "make"
    BATCH = "batch"
    MODIFY = "modify"
    REPAIR = "repair"


class Strain(StrEnum):
    INTRICATE = "intricate"
    RUSHED = "rushed"
    BEYOND = "beyond"
    FAR_BEYOND = "far_beyond"


class Setback(StrEnum):
    """CRAFT-6: a botch costs one of these."""

    WASTE = "waste"
    TOOLS = "tools"
    PROGRESS = "progress"
    CONTAMINATION = "contamination"
    FRUSTRATION = "frustration"
    MISHAP = "mishap"


WORKS = {
    Work.MAKE: "Make",
    Work.BATCH: "Brew doses",
    Work.MODIFY: "Modify",
    Work.REPAIR: "Rebuild",
}
GRADES = [
    (dice, f"{tier.name} {dice} · {tier.segments} segments at {tier.target}")
    for tier in TIERS.values()
    for dice in sorted(tier.yields, key=lambda dice: read_dice(dice)[::-1])
]
KNOWN_RECIPE = 2  # R42: off the target.
CONTAMINATION = 2  # On the next session's target.
SCRAP = (1, 4)
MODIFIABLE = ("simple", "common", "professional")
# CRAFT-9: the target and minimum, by the tier that makes such a thing.
REPAIRS = {
    "simple": (5, 1),
    "common": (5, 1),
    "professional": (7, 1),
    "fine": (9, 2),
    "masterwork": (9, 2),
    "extraordinary": (11, 2),
    "legendary": (13, 3),
}
IMPROVISED_REPAIR = (2, 0)


def tier_of(count: int, size: int) -> str:
    """The key of the tier that makes these dice. More dice than it lists make no finer a thing."""
    one, several = {
        4: ("simple", "simple"),
        6: ("common", "professional"),
        8: ("fine", "masterwork"),
        10: ("extraordinary", "legendary"),
    }.get(size, ("legendary", "legendary"))
    return one if count == 1 else several


def require_modifiable(item: Source) -> None:
    """CRAFT-11."""
    if tier_of(item.count, item.maximum) not in MODIFIABLE:
        raise Refused(
            f"{item.name} is finer than Professional (2d6), so it cannot be modified. "
            "Such things are made as they are meant to be."
        )


def tier_for(work: Work, dice: str) -> Tier:
    """CRAFT-1. A repair by the clock is Simple work, whatever is being repaired (R40)."""
    return TIERS["simple" if work == Work.REPAIR else tier_of(*read_dice(dice))]


def raised_minimum(strains: Iterable[Strain]) -> int:
    """CRAFT-5: one for each, and two in all for work far beyond the crafter's skill."""
    held = set(strains)
    return len(held | {Strain.BEYOND} if Strain.FAR_BEYOND in held else held)


def helping_die(skill_dice: int) -> int:
    """CRAFT-8: by the number of dice in the assistant's skill, which may be none."""
    return (4, 6, 8, 10)[min(skill_dice, 3)]


def doses(spare_segments: int) -> int:
    """CRAFT-12, R42."""
    return min(1 + (spare_segments + 1) // 2, 4)


def salvage(cost: int) -> int:
    """CRAFT-7, R41: what the scrap is worth."""
    return cost // 4


def repair_terms(count: int, size: int) -> tuple[int, int]:
    """CRAFT-9, R40: the target and the minimum, by a thing's dice at their best."""
    return IMPROVISED_REPAIR if (count, size) == (1, 4) else REPAIRS[tier_of(count, size)]
