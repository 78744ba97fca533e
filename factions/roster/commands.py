from campaigns.core.context import Context
from campaigns.core.facts import Fact

from .models import Faction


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


def found(ctx: Context, name: str) -> Faction:
    faction = Faction.objects.create(name=name)
    ctx.announce(FactionAdded(name), faction.audience)
    return faction
