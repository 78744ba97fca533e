from campaigns.core.facts import Fact
from characters.rolldown.sheet.rules import Change


class ItemGained(Fact):
    topics = ("pools",)
    icon = "backpack"

    actor: str
    origin: str
    name: str
    dice: str
    price: int

    def sentence(self) -> str:
        paid = f" for {self.price} in coin" if self.price else ""
        return f"noted that {self.actor} {self.origin} {self.name} {self.dice}{paid}"


class ItemDamaged(Fact):
    topics = ("pools",)
    icon = "hammer"

    actor: str
    change: Change

    def sentence(self) -> str:
        return f"marked lasting damage to {self.actor}'s gear: {self.change}"


class GearPassed(Fact):
    topics = ("pools",)
    icon = "hand-coins"

    giver: str
    taker: str
    what: str

    def sentence(self) -> str:
        return f"passed {self.what} from {self.giver} to {self.taker}"
