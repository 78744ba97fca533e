from campaigns.core.facts import Fact


class DraftAsked(Fact):
    topics = ("drafts",)
    icon = "hourglass"

    def sentence(self) -> str:
        return "asked the world to take a turn"


class DraftMade(Fact):
    topics = ("drafts",)
    icon = "scroll-text"

    title: str

    def sentence(self) -> str:
        return f"drafted the world's turn: {self.title}"


class DraftAccepted(Fact):
    topics = ("drafts", "portents", "factions")
    icon = "check-check"

    title: str

    def sentence(self) -> str:
        return f"accepted the world's turn: {self.title}"


class PortentRevealed(Fact):
    topics = ("portents",)
    icon = "eye"
    template = "briefing/line.html"

    text: str

    def sentence(self) -> str:
        return "revealed a portent"
