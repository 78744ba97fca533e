"""The Ledger roll, a house procedure: gather, roll, draw, apply, upkeep (LED-2 to LED-4)."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum

import dice
from campaigns.core.words import counted
from characters.reforged.actions.rules import bunches
from characters.reforged.loops.rules import TRACK
from dice import actions
from factions.briefing.rules import DiceFor, Effect, Item, TickClock, choose

from . import portents
from .effects import (
    CloseEntry,
    Drain,
    EndOpposition,
    LeaveTrace,
    OpenEntry,
    RaiseAge,
    RaiseSeverity,
    RaiseTickets,
)

LOW_VEIL = 3  # D20
OLDEST = 4


class Kind(StrEnum):
    OMEN = "omen"
    ACTIVITY = "activity"
    PLAN = "plan"
    DEBT = "debt"


class Tier(StrEnum):
    SIGN = "Sign"
    STIR = "Stir"
    STRIKE = "Strike"
    ACT = "Reactive Act"


TICKETS = {Kind.OMEN: 1, Kind.ACTIVITY: 2, Kind.PLAN: 3}
PLAN_TICKS = {Tier.STIR: 1, Tier.STRIKE: 2, Tier.ACT: 3}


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

    @property
    def tickets(self) -> int:
        if self.fixed_tickets is not None:
            return self.fixed_tickets
        return self.debt.severity + self.age if self.debt else TICKETS[self.kind]


@dataclass(frozen=True)
class City:
    veil: Purse
    call: str
    entries: tuple[Entry, ...]
    round: int = 1
    last_gathered: int = 0  # The dice of this Downtime's previous roll.


def gathered(city: City) -> int:
    return max(TRACK - city.veil.holds + city.round, city.last_gathered)


def tier_of(thrown: tuple[actions.ActionDie, ...]) -> Tier:
    if sum(die.face == actions.SIDES for die in thrown) >= 2:
        return Tier.ACT
    successes = actions.total(thrown)
    return Tier.SIGN if successes <= 1 else Tier.STIR if successes <= 3 else Tier.STRIKE


def draw(entries: tuple[Entry, ...], rng: dice.Rng) -> Entry | None:
    """Tickets are numbered from the oldest entry."""
    hat = [entry for entry in entries for _ in range(entry.tickets)]
    return hat[rng.randint(1, len(hat)) - 1] if hat else None


def play(city: City, dice_for: DiceFor) -> list[Item]:
    downtime = Downtime(city, dice_for)
    return [downtime.roll(), *(downtime.upkeep() if city.round == 1 else ())]


@dataclass
class Downtime:
    """Dice come from one snapshot. What earlier items closed, ticked and drained still counts."""

    city: City
    dice_for: DiceFor
    closed: set[str] = field(default_factory=set)
    levels: dict[str, int] = field(default_factory=dict)  # Clocks and Sources, by key.

    def roll(self) -> Item:
        city, count = self.city, gathered(self.city)
        thrown = actions.throw(actions.assemble(count, risk=0), self.dice_for(f"roll {count}"))
        tier = tier_of(thrown)
        drawn = draw(city.entries, self.dice_for("draw"))
        entry = drawn or Entry("", Kind.OMEN, f"The Call grows louder: {city.call}")
        truth, effects = self._befall(entry, tier)
        if drawn is None and tier == Tier.SIGN:
            effects = [OpenEntry(Kind.OMEN, entry.text)]
        tickets = sum(each.tickets for each in city.entries)
        how = f"Drawn with {entry.tickets} of {tickets} tickets" if drawn else "The Ledger is empty"
        return Item(
            f"{tier}: {entry.text}",
            f"Veil {city.veil.holds} gathers {counted(count, 'die', 'dice')}. {how}.",
            truth,
            entry.portent or choose(portents.BY_TIER[tier], self.dice_for("portent")),
            bunches(thrown),
            (("Veil", str(city.veil.holds)), ("The number of tickets", str(tickets))),
            tuple(effects),
        )

    def upkeep(self) -> Iterator[Item]:
        for entry in self.city.entries:
            if entry.tickets and entry.key not in self.closed:
                yield self._scheme(entry, entry.plan) if entry.plan else self._age(entry)

    def _befall(self, entry: Entry, tier: Tier) -> tuple[str, list[Effect]]:
        """The table of what each tier does to each kind of entry."""
        if tier == Tier.SIGN:
            return "It only shows itself, for now.", []
        if entry.plan:
            truth, effects = self._tick(entry, entry.plan, PLAN_TICKS[tier])
            attack = f" {entry.plan.faction} attacks: a reactive Act begins."
            return truth + (attack if tier == Tier.ACT else ""), effects
        if tier == Tier.ACT:
            arrival = {
                Kind.OMEN: "It erupts",
                Kind.ACTIVITY: "It engulfs the Group",
                Kind.DEBT: "A collector comes in person, and wants more than payment",
            }
            return f"{arrival[entry.kind]}: a reactive Act begins.", self._close(entry)
        if entry.debt:
            if tier == Tier.STIR:
                return "The debt gathers interest.", [RaiseSeverity(entry.key, entry.debt.severity)]
            return "The debt is called in.", self._call(entry, entry.debt)
        match entry.kind, tier:
            case Kind.OMEN, Tier.STIR:
                spreads = OpenEntry(Kind.ACTIVITY, entry.text, entry.portent)
                return "It is no longer only a rumour.", [*self._close(entry), spreads]
            case Kind.OMEN, _:
                return "It comes true.", [*self._drain(self.city.veil, 1), *self._close(entry)]
            case _, Tier.STIR:
                return "It spreads.", [RaiseTickets(entry.key, entry.tickets)]
            case _:
                group = self.city.veil
                trace = LeaveTrace(group.holder, group.holder_name, "Caught in the City's unrest")
                return "It catches up with the Group.", [trace, *self._close(entry)]

    def _scheme(self, entry: Entry, plan: Plan) -> Item:
        kinds = actions.assemble(plan.reach, risk=int(plan.opposed))
        thrown = actions.throw(kinds, self.dice_for(f"{entry.key} {' '.join(kinds)}"))
        truth, effects = self._tick(entry, plan, actions.total(thrown))
        done = entry.key in self.closed
        if plan.opposed and not done:
            effects.append(EndOpposition(entry.key))
        return Item(
            entry.text,
            f"{plan.faction} rolls Reach {plan.reach}{', opposed' if plan.opposed else ''}.",
            truth,
            choose(portents.PLAN_DONE, self.dice_for(f"{entry.key} portent")) if done else "",
            bunches(thrown),
            ((f"“{entry.text}”", f"{plan.filled} of {plan.segments}"),),
            tuple(effects),
            routine=not done,
        )

    def _age(self, entry: Entry) -> Item:
        older = Item(
            entry.text,
            "Entries age once each Downtime.",
            "It grows older.",
            reads=((f"The Age of “{entry.text}”", str(entry.age)),),
            effects=(RaiseAge(entry.key, entry.age),),
            routine=True,
        )
        if entry.age + 1 < OLDEST or (entry.pinned and not entry.debt):
            return older
        if not entry.debt:
            return replace(older, truth="It fades.", effects=tuple(self._close(entry)))
        return replace(
            older,
            truth="The debt has waited long enough, and is called in.",
            portent=choose(portents.DEBT_CALLED, self.dice_for(f"{entry.key} portent")),
            effects=tuple(self._call(entry, entry.debt)),
            routine=False,
        )

    def _tick(self, entry: Entry, plan: Plan, by: int) -> tuple[str, list[Effect]]:
        before = self.levels.get(plan.clock, plan.filled)
        # A clock that the GM has filled by hand has already succeeded.
        after = before if before == plan.segments else max(0, min(plan.segments, before + by))
        self.levels[plan.clock] = after
        effects: list[Effect] = []
        if after != before:
            effects.append(TickClock(plan.clock, entry.text, plan.segments, before, after - before))
        if after == plan.segments:
            aftermath = OpenEntry(Kind.ACTIVITY, entry.text, entry.portent)
            return f"{plan.faction} succeeds.", [*effects, *self._close(entry), aftermath]
        news = "gains ground" if after > before else "loses ground" if effects else "is held up"
        return f"{plan.faction} {news}.", effects

    def _call(self, entry: Entry, debt: Debt) -> list[Effect]:
        purse, owed = debt.purse, debt.severity + (self.city.veil.holds <= LOW_VEIL)
        unpaid = owed > self.levels.get(purse.loop, purse.holds)
        trace = [LeaveTrace(purse.holder, purse.holder_name, "In the City's debt")] * unpaid
        return [*self._drain(purse, owed), *trace, *self._close(entry)]

    def _drain(self, purse: Purse, wanted: int) -> list[Effect]:
        before = self.levels.get(purse.loop, purse.holds)
        taken = min(before, wanted)
        self.levels[purse.loop] = before - taken
        return [Drain(purse.loop, purse.name, before, taken)] if taken else []

    def _close(self, entry: Entry) -> list[Effect]:
        self.closed.add(entry.key)
        return [CloseEntry(entry.key)] if entry.key else []
