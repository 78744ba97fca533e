from campaigns.core.facts import Fact
from campaigns.core.words import counted

from .rules import Change


class PoolAdded(Fact):
    topics = ("pools",)
    icon = "plus"

    actor: str
    name: str
    dice: str

    def sentence(self) -> str:
        return f"gave {self.actor} {self.name} {self.dice}"


class DamageTaken(Fact):
    topics = ("pools",)
    icon = "heart-crack"

    actor: str
    steps: int
    change: Change
    condition: str
    key: str = ""  # The actor's.

    def sentence(self) -> str:
        state = f". {self.actor} is {self.condition}" if self.condition else ""
        harm = f"{counted(self.steps, 'step')} of damage"
        return f"marked {harm} on {self.actor}: {self.change}{state}"


class TraitAdded(Fact):
    topics = ("pools",)
    icon = "sparkles"

    actor: str
    text: str

    def sentence(self) -> str:
        return f"gave {self.actor} a trait: {self.text}"
