"""The City as frozen values: what a Ledger roll reads (LED-1)."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum


class Kind(StrEnum):
    OMEN = "omen"
    ACTIVITY = "activity"
    PLAN = "plan"
    DEBT = "debt"


TICKETS = {Kind.OMEN: 1, Kind.ACTIVITY: 2, Kind.PLAN: 3}


@dataclass(frozen=True)
class Purse:
    """A Loop's Source, or Veil, and who answers for what it cannot pay."""

    loop: str
    name: str
    holds: int
    holder: str
    holder_name: str


@dataclass(frozen=True)
class Plan:
    faction: str
    reach: int
    opposed: bool
    clock: str
    segments: int
    filled: int


@dataclass(frozen=True)
class Debt:
    severity: int
    purse: Purse


@dataclass(frozen=True)
class Entry:
    key: str
    kind: Kind
    text: str
    portent: str = ""
    age: int = 0
    pinned: bool = False
    fixed_tickets: int | None = None
    plan: Plan | None = None
    debt: Debt | None = None
    held: bool = False  # A result about it is on hold, which suspends it.

    @property
    def tickets(self) -> int:
        return 0 if self.held else self.weight

    @property
    def weight(self) -> int:
        if self.fixed_tickets is not None:
            return self.fixed_tickets
        return self.debt.severity + self.age if self.debt else TICKETS[self.kind]


@dataclass(frozen=True)
class Snapshot:
    """The inputs that a roll and its upkeep share, however long their review takes."""

    veil: int
    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class City:
    veil: Purse
    call: str
    entries: tuple[Entry, ...]
    round: int = 1
    last_gathered: int = 0  # The dice of this Downtime's previous roll.
    prompts: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    told: frozenset[str] = frozenset()  # Portents that have been used.
    kept: Snapshot | None = None

    @property
    def snapshot(self) -> Snapshot:
        return self.kept or Snapshot(self.veil.holds, self.entries)

    def today(self, then: Entry) -> Entry | None:
        """A snapshot's entry with today's words, clock and Source. None if it has closed."""
        now = next((entry for entry in self.entries if entry.key == then.key), None)
        if now and now.plan and then.plan:
            now = replace(
                now, plan=replace(now.plan, reach=then.plan.reach, opposed=then.plan.opposed)
            )
        if now and now.debt and then.debt:
            now = replace(now, debt=replace(now.debt, severity=then.debt.severity))
        return now and replace(now, age=then.age)
