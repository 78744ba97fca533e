"""A starting character's budget and caps (XP-11, R37)."""

from dataclasses import dataclass

from campaigns.core.refusal import Refused
from characters.rolldown.advancement.rules import NEW_SKILL, TRACKS
from characters.rolldown.sheet.rules import Kind, written

# The most dice and the largest die, each by itself. A relationship stops short of its capstone.
CAPS = {Kind.STAT: (3, 8), Kind.SKILL: (2, 8), Kind.RELATIONSHIP: (4, 10)}
RELATIONSHIPS = ((1, 8), (1, 6), (1, 4))


@dataclass(frozen=True)
class Choice:
    """One line of a new sheet, and the dice that it would have had for nothing."""

    kind: Kind
    name: str
    dice: tuple[int, int]
    start: tuple[int, int] = (1, 4)
    limit: tuple[int, int] | None = None  # SET-1: a setting's own, within the usual cap.

    @property
    def price(self) -> int:
        learning = NEW_SKILL if self.kind == Kind.SKILL else 0
        return learning + TRACKS[self.kind].worth(self.dice, self.start)

    @property
    def problem(self) -> str:
        (count, size), (most, largest) = self.dice, CAPS[self.kind]
        line = f"{self.name} {written(count, size)}"
        if size < self.start[1]:
            return f"{self.name} starts at {written(*self.start)} or better."
        if count > most or size > largest:
            return f"{line} is too much: a {self.kind} starts within {most} dice and d{largest}."
        if self.limit and (count > self.limit[0] or size > self.limit[1]):
            return f"{line} is too much: here it starts at {written(*self.limit)} at most."
        if self.dice == CAPS[self.kind] and self.kind == Kind.RELATIONSHIP:
            return f"{line} is a capstone, which takes a completed arc."
        return ""


@dataclass(frozen=True)
class Build:
    choices: tuple[Choice, ...]
    budget: int

    @property
    def spent(self) -> int:
        return sum(choice.price for choice in self.choices)

    @property
    def left(self) -> int:
        return self.budget - self.spent

    @property
    def problems(self) -> list[str]:
        broken = [choice.problem for choice in self.choices if choice.problem]
        if self.left < 0:
            broken.append(f"That is {-self.left} XP over the {self.budget} that a character gets.")
        return broken

    def require_legal(self) -> None:
        if self.problems:
            raise Refused(" ".join(self.problems))
