from campaigns.core.facts import Fact


class OrderFact(Fact):
    topics = ("factions",)
    icon = "send"

    faction: str
    order: str


class OrderGiven(OrderFact):
    standing: bool = False

    def sentence(self) -> str:
        return f"gave {self.faction} {'a standing' if self.standing else 'an'} order: {self.order}"


class OrderWithdrawn(OrderFact):
    def sentence(self) -> str:
        return f"withdrew an order from {self.faction}: {self.order}"


class OrderReported(OrderFact):
    icon = "mail-open"

    report: str

    def sentence(self) -> str:
        return f"sent word from {self.faction}. {self.order}: {self.report}"


class ConductSet(Fact):
    topics = ("factions",)
    icon = "sliders-horizontal"

    faction: str
    mode: str
    reveals: bool

    def sentence(self) -> str:
        portents = ", with its portents revealed" if self.reveals else ""
        return f"set the turns of {self.faction} to {self.mode.lower()}{portents}"


class RedLineDrawn(Fact):
    topics = ("factions", "drafts")
    icon = "octagon-alert"

    line: str

    def sentence(self) -> str:
        return f"drew a red line: {self.line}"
