from campaigns.core.facts import Fact


class TurnSkipped(Fact):
    topics = ("drafts",)
    icon = "hourglass"

    title: str
    reason: str

    def sentence(self) -> str:
        return f"skipped a turn ({self.title}). {self.reason}"
