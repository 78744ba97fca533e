"""What a draft is made of. The world's rules give these values, and change nothing themselves."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import msgspec

import dice
from campaigns.rolls.faces import Bunch

# Gives the dice for one named roll. The same name gives the same dice, which is how working a
# draft out again keeps every roll whose pool has not changed.
DiceFor = Callable[[str], dice.Rng]


def seeded(seed: str) -> DiceFor:
    return lambda roll: Random(f"{seed} {roll}")


class Effect(msgspec.Struct, frozen=True, tag=True):
    """A relative change to play state. Stored under its class's name, for good."""

    def describe(self) -> str:
        """The change as before → after, for the GM."""
        raise NotImplementedError


class TickClock(Effect, frozen=True):
    clock: str
    name: str
    segments: int
    before: int
    by: int

    def describe(self) -> str:
        return f"{self.name}: {self.before} → {self.before + self.by} of {self.segments}"


@dataclass(frozen=True)
class Item:
    subject: str
    order: str  # What was attempted, and why.
    truth: str
    portent: str = ""
    dice: tuple[Bunch, ...] = ()
    reads: tuple[tuple[str, str], ...] = ()  # Each value that it leaned on, by name.
    effects: tuple[Effect, ...] = ()
    routine: bool = False


def overtaken(drafted: list[Item], today: list[Item]) -> list[str]:
    """Why a draft no longer fits the table: nothing, if the same dice would give it again."""

    def substance(items: list[Item]) -> list[object]:
        return [(item.dice, item.reads, item.effects) for item in items]

    def first_readings(items: list[Item]) -> dict[str, str]:
        return {name: value for item in reversed(items) for name, value in item.reads}

    if substance(drafted) == substance(today):
        return []
    then, now = first_readings(drafted), first_readings(today)
    moved = [
        f"{name} was {value}, and would now be {now[name]}."
        for name, value in reversed(then.items())
        if now.get(name, value) != value
    ]
    return moved or ["Something that it depends on has been added, changed or put away."]


def choose(lines: tuple[str, ...], rng: dice.Rng) -> str:
    return lines[rng.randint(0, len(lines) - 1)]
