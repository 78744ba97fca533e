from campaigns.core.facts import Fact


class EntryAdded(Fact):
    topics = ("factions",)
    icon = "book-open"

    text: str

    def sentence(self) -> str:
        return f"wrote in the Ledger: {self.text}"


class SourceDrained(Fact):
    topics = ("party",)
    icon = "droplet"

    source: str
    before: int
    after: int

    def sentence(self) -> str:
        return f"let the City take its due: {self.source} {self.before} → {self.after}"


class DebtGrew(Fact):
    topics = ("party",)
    icon = "trending-up"

    debt: str
    severity: int

    def sentence(self) -> str:
        return f"added the City's interest to {self.debt}, which is now Severity {self.severity}"


class DebtCalled(Fact):
    topics = ("party",)
    icon = "receipt"

    debt: str

    def sentence(self) -> str:
        return f"called in {self.debt}"
