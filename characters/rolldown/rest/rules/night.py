"""The night's four shifts (REST-6 to REST-9, R32)."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

import dice
from dice import steps

T = TypeVar("T")

SHIFTS = 4
SCOUTING = 6  # The die that scouting ahead earns, unless the GM says otherwise.
NOTICE_STAT, NOTICE_TARGET = "Wits", 7
CAUTION = "Cautious pace"  # TRV-1: a buff that a notice check starts with.


class Site(StrEnum):
    HOME = "home"
    SECURE = "secure"
    FRIENDLY = "friendly"
    WILD = "wild"
    HOSTILE = "hostile"


SITES = {
    Site.WILD: "The wilds",
    Site.HOSTILE: "Hostile ground",
    Site.FRIENDLY: "Friendly country",
    Site.SECURE: "A secure place",
    Site.HOME: "Our own stronghold",
}
# A site with no encounter die is secure, and needs no watch.
ENCOUNTER_DICE = {Site.FRIENDLY: 12, Site.WILD: 8, Site.HOSTILE: 4}


@dataclass(frozen=True)
class Omen:
    """One shift's roll of the encounter die."""

    size: int
    face: int

    @property
    def event(self) -> bool:
        return self.face == 1 and steps.step(self.size, -1) == steps.EXHAUSTED


def roll_night(
    size: int, maximum: int, rng: dice.Rng, times: int = SHIFTS
) -> tuple[list[Omen], int]:
    """REST-7: each shift's roll, and the die that is left. Exhausting it resets it."""
    omens = []
    for _ in range(times):
        omens.append(omen := Omen(size, rng.randint(1, size)))
        if omen.face == 1:
            size = steps.step(size, -1) or maximum
    return omens, size


def rota(awake: Sequence[T]) -> list[T | None]:
    """Take turns. Someone alone watches once, and sleeps unguarded after that."""
    if len(awake) < 2:
        return [*awake, *[None] * (SHIFTS - len(awake))]
    return [awake[shift % len(awake)] for shift in range(SHIFTS)]


def steps_slept(site: Site, lost_shifts: int) -> int:
    """REST-6, REST-9: a shift is lost by keeping watch or by being woken."""
    return min(SHIFTS - lost_shifts, 3 if site in ENCOUNTER_DICE else 4)


class Event(StrEnum):
    ATTACK = "attack"
    ROUSING = "rousing"
    CURIOUS = "curious"
    NOTHING = "nothing"


def wakes(event: Event, noticed: bool) -> bool:
    """REST-8: an attack wakes everyone. For anything else, the watcher must see it first."""
    return event == Event.ATTACK or (event == Event.ROUSING and noticed)
