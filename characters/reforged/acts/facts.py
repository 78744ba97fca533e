from campaigns.core.facts import Fact


class ActBegan(Fact):
    topics = ("acts", "party")
    icon = "clapperboard"
    notable = True

    act: str
    reactive: bool
    number: int = 0
    goal: str = ""

    def sentence(self) -> str:
        forced = ", with the Group on the defensive" if self.reactive else ""
        return f"began Act {self.number}{forced}. The Goal: {self.goal}"


class ActEnded(Fact):
    topics = ("acts", "party")
    icon = "flag"
    notable = True
    template = "reforged/lines/act_ended.html"

    act: str
    number: int = 0
    outcome: str = ""
    changes: tuple[str, ...] = ()

    def sentence(self) -> str:
        return f"ended Act {self.number}" + (f": {self.outcome}" if self.outcome else "")


class CutsHealed(Fact):
    topics = ("party",)
    icon = "bandage"

    change: str

    def sentence(self) -> str:
        return f"cleared the slate for a new Act. {self.change}"
