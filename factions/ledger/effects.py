"""All that a Ledger roll may touch: entries, current Source and Veil, and temporary Traces."""

from factions.briefing.rules import Effect


class OpenEntry(Effect, frozen=True):
    kind: str
    text: str
    portent: str = ""
    grew_from: str = ""

    def describe(self) -> str:
        return f"New {self.kind.title()}: {self.text}"


class OpenPlan(Effect, frozen=True):
    after: str  # The finished Plan, whose faction takes this one up.
    text: str

    def describe(self) -> str:
        return f"Next Plan: {self.text}"


class ForceAct(Effect, frozen=True):
    def describe(self) -> str:
        return "Downtime ends: reactive Act"


class CloseEntry(Effect, frozen=True):
    entry: str

    def describe(self) -> str:
        return "Leaves the Ledger"


class Raise(Effect, frozen=True):
    entry: str
    before: int

    def describe(self) -> str:
        return f"{type(self).__name__.removeprefix('Raise')}: {self.before} → {self.before + 1}"


class RaiseAge(Raise, frozen=True):
    pass


class RaiseTickets(Raise, frozen=True):
    pass


class RaiseSeverity(Raise, frozen=True):
    pass


class EndOpposition(Effect, frozen=True):
    entry: str

    def describe(self) -> str:
        return "No longer opposed"


class Drain(Effect, frozen=True):
    loop: str
    source: str
    before: int
    by: int

    def describe(self) -> str:
        return f"{self.source}: {self.before} → {self.before - self.by}"


class LeaveTrace(Effect, frozen=True):
    holder: str
    name: str
    phrase: str

    def describe(self) -> str:
        return f"Negative Trace on {self.name}: “{self.phrase}”"
