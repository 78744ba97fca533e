from campaigns.core.facts import Fact


class QuestFact(Fact):
    topics = ("quests", "factions")
    icon = "scroll"
    notable = True

    name: str


class QuestOffered(QuestFact):
    def sentence(self) -> str:
        return f"offered a quest: {self.name}"


class QuestTaken(QuestFact):
    def sentence(self) -> str:
        return f"took up a quest: {self.name}"


class QuestEnded(QuestFact):
    won: bool
    outcome: str

    def sentence(self) -> str:
        outcome = f". {self.outcome}" if self.outcome else ""
        return f"declared a quest {'won' if self.won else 'lost'}: {self.name}{outcome}"
