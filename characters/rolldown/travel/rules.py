"""Pace, marching and foraging."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from campaigns.core.refusal import Refused
from campaigns.core.words import counted
from dice.steps import step


class Pace(StrEnum):
    HALT = "halt"
    SLOW = "slow"
    NORMAL = "normal"
    FORCED = "forced"


class Water(StrEnum):
    CLEAN = "clean"
    DOUBTFUL = "doubtful"
    NONE = "none"


# TRV-1: the days of distance that one day covers. Quarters are exact in a float.
PROGRESS = {Pace.HALT: 0, Pace.SLOW: 0.75, Pace.NORMAL: 1, Pace.FORCED: 1.5}
CAUTION_DICE = (1, 6)
MARCH_TARGET, MARCH_MINIMUM = 7, 1
INJURY_DICE = (1, 4)
PURIFY_TARGET = 7
EXCEPTIONAL, GAME = 5, 3  # TRV-8: the groups that allow an upgrade, and the days of food in one.
SPRING = "spring"


def encounter_die(country: int, pace: Pace) -> int:
    """R43: a larger die lasts longer, so going slowly enlarges it."""
    return step(country, {Pace.SLOW: 1, Pace.FORCED: -1}.get(pace, 0), 12) or 4


@dataclass(frozen=True)
class Finds:
    """TRV-8: how a forager spends their groups. Travellers are named by key."""

    food: Mapping[str, int] = field(default_factory=dict)
    water: bool = False
    windfall: str = ""  # SPRING, or whoever carries the game.

    @property
    def rations(self) -> dict[str, int]:
        days = {key: food + GAME * (key == self.windfall) for key, food in self.food.items()}
        return {key: found for key, found in days.items() if found}

    def require_within(self, groups: int) -> None:
        if self.windfall and groups < EXCEPTIONAL:
            raise Refused(f"It takes {EXCEPTIONAL} groups to find game or a spring.")
        if (spent := sum(self.food.values()) + self.water + bool(self.windfall)) > groups:
            raise Refused(
                f"That takes {spent} groups, and the roll made {counted(groups, 'group')}."
            )


def suggest_finds(groups: int, packs: Mapping[str, float], *, dry: bool) -> Finds:
    """Water if it is wanted, and then each day of food to whoever has least."""
    food = dict.fromkeys(packs, 0)
    windfall = min(packs, key=packs.__getitem__) if groups >= EXCEPTIONAL else ""
    for _ in range(groups - dry - bool(windfall)):
        food[min(packs, key=lambda key: packs[key] + food[key] + GAME * (key == windfall))] += 1
    return Finds(food, dry, windfall)
