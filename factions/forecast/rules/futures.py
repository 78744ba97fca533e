"""What a forecast counts, in either game."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from random import Random
from typing import Generic, TypeVar

from msgspec import Struct

RUNS, MOST_TURNS = 500, 12

World = TypeVar("World")
Readings = Mapping[str, int]  # By a measure's key. What has happened reads 1 from then on.


class Group(StrEnum):
    GOAL = "goal"
    FALL = "fall"
    LEVEL = "level"


@dataclass(frozen=True)
class Measure:
    key: str
    group: Group
    name: str
    owner: str = ""
    verb: str = ""  # What it does when it happens: "finishes".
    stall: str = ""  # Why a goal will stop short of its end.
    now: int = 0


@dataclass(frozen=True)
class Future(Generic[World]):
    """How one game's world goes on by itself."""

    world: type[World]
    measures: Callable[[World], list[Measure]]
    unfold: Callable[[World, Random], Iterator[Readings]]  # Turn after turn, without end.
    unit: str
    headings: Mapping[Group, str]
    assumptions: tuple[str, ...]


class Tally(Struct, frozen=True):
    """Each measure's readings, turn by turn, summed over the runs so far."""

    runs: int = 0
    sums: dict[str, list[int]] = {}

    def means(self, measure: Measure, turns: int) -> list[float]:
        return [each / self.runs for each in self.sums.get(measure.key, [0] * turns)]


def run_on(
    future: Future[World], world: World, turns: int, seed: str, tally: Tally, runs: int
) -> Tally:
    """Add some runs. Each has its own dice, so batches change nothing and a trial shares them."""
    sums = {key: list(each) for key, each in tally.sums.items()}
    for run in range(tally.runs, tally.runs + runs):
        unfolding = future.unfold(world, Random(f"{seed} {run}"))
        for turn, readings in enumerate(islice(unfolding, turns)):
            for key, value in readings.items():
                if key not in sums:
                    sums[key] = [0] * turns
                sums[key][turn] += value
    return Tally(tally.runs + runs, sums)
