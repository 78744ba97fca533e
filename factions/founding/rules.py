"""A faction as plain values, ready to be founded. Dice are written like `2d6`."""

from dataclasses import dataclass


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

    @property
    def arcs(self) -> dict[str, list[Beat]]:
        arcs: dict[str, list[Beat]] = {}
        for step in self.steps:
            arcs.setdefault(step.arc, []).append(step)
        return arcs


def arc(title: str, *steps: tuple[str, str], done: int = 0) -> tuple[Beat, ...]:
    """Each step is its text and its portent. The first few may be `done` already."""
    return tuple(Beat(title, *step, done=place < done) for place, step in enumerate(steps))
