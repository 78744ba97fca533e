from campaigns.core.facts import Category, Fact
from campaigns.rolls.faces import Bunch
from dice.actions import ActionDie, cuts, total

from . import rules


class ActionRolled(Fact):
    topics = ("actions", "party")
    category = Category.ROLLS
    icon = "dices"
    template = "reforged/lines/action.html"

    character: str
    loop: str
    trace: str
    intent: str
    risk: int
    cost: int
    dice: tuple[ActionDie, ...]

    def sentence(self) -> str:
        invoked = f", invoking “{self.trace}”" if self.trace else ""
        return f"rolled {self.loop} for {self.character}{invoked}"

    @property
    def bunches(self) -> tuple[Bunch, ...]:
        return rules.bunches(self.dice)

    @property
    def attempt(self) -> rules.Attempt:
        """As the dice fell, counting only the Cuts that they earned."""
        return rules.Attempt(total(self.dice), self.cost, cuts(self.dice))


class ActionChoice(Fact):
    topics = ("actions", "party")
    category = Category.ROLLS
    icon = "split"

    character: str
    choice: str

    def sentence(self) -> str:
        return f"had {self.character} {self.choice}"
