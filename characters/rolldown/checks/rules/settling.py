"""Settling: every step that a roll costs, worked out before anything is applied."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from campaigns.core.refusal import Refused
from campaigns.core.words import listed
from characters.rolldown.sheet.rules import Kind, Source
from dice.steps import EXHAUSTED, step

from .hand import Throw
from .result import Result


@dataclass(frozen=True)
class Wear:
    """What one source loses, and why."""

    throw: Throw
    uncovered: int = 0
    botch: bool = False

    @property
    def source(self) -> Source:
        return self.throw.source

    @property
    def steps(self) -> int:
        return self.throw.steps + self.uncovered + self.botch

    @property
    def damage(self) -> int:
        """GEAR-3, R6: an item's pushed steps come off its best die too."""
        return self.throw.pushed if self.source.kind == Kind.ITEM else 0

    @property
    def after(self) -> Source:
        return self.source.stepped(-self.steps)

    def on(self, source: Source) -> "Wear":
        return replace(self, throw=replace(self.throw, source=source))

    @property
    def fate(self) -> str:
        best = step(self.source.maximum, -self.damage)
        if best == EXHAUSTED:
            return "destroyed"
        if self.after.spent:
            return "used up" if self.source.consumable else "gone"
        return self.after.dice + (f", d{best} at best from now on" if self.damage else "")

    @property
    def why(self) -> str:
        causes = {
            "rolled a 1": self.throw.shows_a_1,
            "pushed": self.throw.pushed,
            f"{self.uncovered} uncovered": self.uncovered,
            "botch": self.botch,
        }
        return ", ".join(cause for cause, holds in causes.items() if holds)


@dataclass(frozen=True)
class Bill:
    """The wear on each of the roller's sources, whether or not it comes to anything."""

    wear: tuple[Wear, ...]
    toll: tuple[str, ...] = ()  # The key of the source that pays for each uncovered die.

    @property
    def standing(self) -> list[Wear]:
        return [each for each in self.wear if not (each.after.exhausted or each.source.lasting)]

    @property
    def botch_choices(self) -> list[Wear]:
        """R7: each source that could take a botch's step, as it would be afterwards."""
        return [
            replace(each, botch=True) for each in self.standing if each.source.kind != Kind.BUFF
        ]

    def charged(self, wear: Wear) -> "Bill":
        changed = (wear if each.throw is wear.throw else each for each in self.wear)
        return replace(self, wear=tuple(changed))

    def with_botch_on(self, key: str) -> "Bill":
        """DICE-8: the player's choice. With nothing left standing there is none to make."""
        choices = {each.source.key: each for each in self.botch_choices}
        if not choices:
            return self
        if key not in choices:
            names = listed(each.source.name for each in choices.values())
            raise Refused(f"A botch costs one more step. Choose from {names}.")
        return self.charged(choices[key])


def bill(result: Result, wishes: Sequence[str] = ()) -> Bill:
    """DICE-5, DICE-12: the 1s and pushes, and then a step for each uncovered contested die.

    R10 leaves those steps to the GM, whose `wishes` name a source for each. So that no roll waits
    for them, a step without a wish that can be met falls on the largest die (a house rule).
    """
    due = Bill(tuple(map(Wear, result.hand.own)))
    for turn in range(result.score.uncovered):
        if not due.standing:
            break
        wished = [each for each in due.standing if each.source.key in wishes[turn : turn + 1]]
        payer = max(wished or due.standing, key=lambda each: each.after.size)
        due = due.charged(replace(payer, uncovered=payer.uncovered + 1))
        due = replace(due, toll=(*due.toll, payer.source.key))
    return due


def relief(result: Result) -> list[Wear]:
    """R9: debuffs wear down on their own 1s."""
    return [Wear(each) for each in result.hand.debuffs if each.steps]


def momentum_kept(
    held: Sequence[Source], earned: Sequence[int], best_only: bool
) -> tuple[Sequence[Source], Sequence[int]]:
    """H2: which of the dice held stay, and which of those earned join them."""
    if not (best_only and earned):
        return held, earned
    best = max(held, key=lambda source: source.size, default=None)
    return ([best], []) if best and best.size >= max(earned) else ([], [max(earned)])
