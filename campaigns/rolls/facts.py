import dice
from campaigns.core.facts import Category, Fact

from .faces import Bunch, Face

FUDGE = {-1: "−", 0: "0", 1: "+"}


class DiceRolled(Fact):
    category = Category.ROLLS
    icon = "dices"
    template = "rolls/line.html"

    roll: dice.Roll
    to: str = ""
    blind: bool = False

    def sentence(self) -> str:
        return f"rolled {self.roll.notation}"

    @property
    def bunches(self) -> list[Bunch]:
        terms = [term for term in self.roll.terms if term.dice]
        return [
            Bunch(tuple(map(_face, term.dice)), term.label or term.notation * (len(terms) > 1))
            for term in terms
        ]

    @property
    def counts_successes(self) -> bool:
        return any(term.counts for term in self.roll.terms)


class RolledBlind(Fact):
    """All that the roller learns."""

    category = Category.ROLLS
    icon = "eye-off"

    notation: str

    def sentence(self) -> str:
        return f"rolled {self.notation} blind. Only the GM sees the dice."


def _face(die: dice.Die) -> Face:
    sides, shows = (6, FUDGE[die.face]) if die.fudge else (die.sides, str(die.face))
    if not die.kept:
        return Face(sides, shows, "dropped", "rerolled" if die.rerolled else "dropped")
    if die.score:
        return Face(sides, shows, *(("good", "success") if die.score > 0 else ("bad", "failure")))
    return Face(sides, shows, *(("good", "exploded") if die.exploded else ()))
