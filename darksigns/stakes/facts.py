from campaigns.core.facts import Fact
from darksigns.matches.facts import TOPIC


class StakeChanged(Fact):
    topics = (TOPIC,)
    icon = "scale"

    verb: str
    stake: str

    def sentence(self) -> str:
        return f"{self.verb} a stake. {self.stake}"
