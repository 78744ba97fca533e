"""A faction as plain values, ready to be founded. Dice are written like `2d6`."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

LONGEST_REPUTATION = 300


@dataclass(frozen=True)
class Chief:
    """With no stat it rolls as R54 says. A sub-faction is named, and has a blueprint of its own."""

    name: str
    stat: str = ""
    stat_dice: str = ""
    skill: str = ""
    skill_dice: str = ""
    sub_faction: bool = False


@dataclass(frozen=True)
class Means:
    name: str
    sort: str
    dice: str
    stronghold: bool = False
    housed_in: str = ""


@dataclass(frozen=True)
class Bond:
    """With the faction of that name, if the campaign has one."""

    name: str
    stance: str
    dice: str
    rival: bool = False


@dataclass(frozen=True)
class Beat:
    arc: str
    text: str
    portent: str = ""
    done: bool = False


@dataclass(frozen=True)
class Blueprint:
    name: str
    description: str = ""
    goal: str = ""
    leaders: tuple[Chief, ...] = ()
    resources: tuple[Means, ...] = ()
    ties: tuple[Bond, ...] = ()
    steps: tuple[Beat, ...] = ()
    kind: str = ""

    @property
    def arcs(self) -> dict[str, list[Beat]]:
        arcs: dict[str, list[Beat]] = {}
        for step in self.steps:
            arcs.setdefault(step.arc, []).append(step)
        return arcs

    @property
    def to_come(self) -> dict[int, Beat]:
        """What is left of its first arc, by each step's place."""
        places = enumerate(self.steps)
        return {n: beat for n, beat in places if beat.arc == self.steps[0].arc and not beat.done}

    def renamed(self, name: str, leader: str) -> "Blueprint":
        """With no `leader`, its first stays as it is."""
        first, *rest = self.leaders or (Chief(""),)
        leaders = (replace(first, name=leader), *rest) if leader else self.leaders
        return replace(self, name=name, leaders=leaders)

    def knowing(self, name: str, as_name: str) -> "Blueprint":
        """Its relationship follows a faction that was renamed."""
        ties = (replace(bond, name=as_name) if bond.name == name else bond for bond in self.ties)
        return replace(self, ties=tuple(ties))

    def with_first_arc(self, title: str, steps: Mapping[int, tuple[str, str]]) -> "Blueprint":
        """Reword the steps at those places. An empty title drops the arc, and empty text a step."""
        beats = []
        for place, beat in enumerate(self.steps):
            text, portent = steps.get(place, (beat.text, beat.portent))
            beats.append(
                Beat(title if beat.arc == self.steps[0].arc else beat.arc, text, portent, beat.done)
            )
        return replace(self, steps=tuple(beat for beat in beats if beat.arc and beat.text))


def arc(title: str, *steps: tuple[str, str], done: int = 0) -> tuple[Beat, ...]:
    """Each step is its text and its portent. The first few may be `done` already."""
    return tuple(Beat(title, *step, done=place < done) for place, step in enumerate(steps))
