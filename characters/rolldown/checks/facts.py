from campaigns.core.facts import Category, Fact
from campaigns.core.words import listed

from .rules import Result


class CheckRolled(Fact):
    topics = ("checks",)
    category = Category.ROLLS
    icon = "dices"
    template = "rolldown/lines/check.html"

    actor: str
    intent: str
    result: Result

    def sentence(self) -> str:
        return f"rolled for {self.actor} against {self.result.target}"


class CheckSettled(Fact):
    topics = ("checks", "pools")
    category = Category.ROLLS
    icon = "trending-down"

    check: str  # These three are keys.
    actor: str
    used: list[str]
    name: str
    succeeded: bool
    botched: bool
    depleted: list[tuple[str, str, str]]  # A source's name, and its dice before and after.

    def sentence(self) -> str:
        worn = listed(f"{name} {before} → {after}" for name, before, after in self.depleted)
        return f"applied {self.name}'s roll: {worn or 'nothing depleted'}"
