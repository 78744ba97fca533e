from campaigns.core.facts import Fact


class FactionGiven(Fact):
    topics = ("factions",)
    icon = "flag"

    faction: str
    news: str

    def sentence(self) -> str:
        return f"gave {self.faction} {self.news}"


class FactionAdded(Fact):
    topics = ("factions",)
    icon = "flag"

    name: str

    def sentence(self) -> str:
        return f"added a faction: {self.name}"


class FactionChanged(Fact):
    topics = ("factions", "pools")
    icon = "flag"

    faction: str
    news: str

    def sentence(self) -> str:
        return f"changed {self.faction}: {self.news}"


class FactionLearned(Fact):
    topics = ("factions",)
    icon = "eye"

    faction: str
    news: str

    def sentence(self) -> str:
        return f"revealed something about {self.faction}: {self.news}"
