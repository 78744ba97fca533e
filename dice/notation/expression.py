"""What a typed roll means. `str()` of any part is its canonical spelling."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    ">=": operator.ge,
    "<=": operator.le,
}


@dataclass(frozen=True)
class Condition:
    """The faces that a modifier acts on."""

    comparison: str
    number: int

    def __contains__(self, face: int) -> bool:
        return _COMPARISONS[self.comparison](face, self.number)

    def __str__(self) -> str:
        return f"{self.comparison}{self.number}"


@dataclass(frozen=True)
class Trigger:
    """A reroll or an explosion. Unless `once`, the new die can set it off again."""

    faces: Condition
    once: bool


@dataclass(frozen=True)
class Selection:
    """Keep or drop the highest or lowest few dice."""

    action: Literal["k", "d"]
    end: Literal["h", "l"]
    number: int

    def survivors(self, count: int) -> range:
        """Which of `count` dice stay, by rank from the lowest."""
        ranks = range(count)
        cut = self.number if self.end == "l" else max(count - self.number, 0)
        keeps_low = (self.action == "k") == (self.end == "l")
        return ranks[:cut] if keeps_low else ranks[cut:]

    def __str__(self) -> str:
        return f"{self.action}{self.end}{self.number}"


@dataclass(frozen=True)
class Dice:
    """Like dice and their modifiers, which apply in the order of these fields."""

    count: int
    sides: int
    fudge: bool = False
    reroll: Trigger | None = None
    explode: Trigger | None = None
    selections: tuple[Selection, ...] = ()
    success: Condition | None = None
    failure: Condition | None = None

    @property
    def lowest(self) -> int:
        return -1 if self.fudge else 1

    @property
    def highest(self) -> int:
        return 1 if self.fudge else self.sides

    def __str__(self) -> str:
        text = f"{self.count}d{'F' if self.fudge else self.sides}"
        if self.reroll:
            text += "ro" if self.reroll.once else "rr"
            text += str(self.reroll.faces).removeprefix("=")
        if self.explode:
            text += "xo" if self.explode.once else "!"
            if self.explode.faces != Condition("=", self.highest):
                text += str(self.explode.faces).removeprefix("=")
        text += "".join(map(str, self.selections))
        if self.success:
            # A comparison straight after `!` would read as the faces that explode.
            text += f"cs{self.success}" if self.explode else str(self.success)
        if self.failure:
            text += "f1" if self.failure == Condition("=", 1) else f"f{self.failure}"
        return text


@dataclass(frozen=True)
class Bracketed:
    inner: "Expression"

    def __str__(self) -> str:
        return f"({self.inner})"


@dataclass(frozen=True)
class Labelled:
    inner: "Expression"
    label: str

    def __str__(self) -> str:
        return f"{self.inner}[{self.label}]"


@dataclass(frozen=True)
class Negated:
    inner: "Expression"

    def __str__(self) -> str:
        return f"-{self.inner}"


@dataclass(frozen=True)
class Chain:
    """Operations of equal precedence, left to right. Flat, so that long sums do not recurse."""

    first: "Expression"
    rest: tuple[tuple[str, "Expression"], ...]

    def __str__(self) -> str:
        return str(self.first) + "".join(f" {sign} {operand}" for sign, operand in self.rest)


Expression = int | Dice | Bracketed | Labelled | Negated | Chain
