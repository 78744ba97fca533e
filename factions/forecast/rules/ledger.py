"""Darkness Reforged's City, left to itself, and the changes that a GM can try on it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

from factions.briefing.rules import Effect, Review, TickClock
from factions.ledger import effects as fx
from factions.ledger.entries import City, Entry, Kind, Purse
from factions.ledger.rules import play

from .futures import Future, Group, Measure, Readings

ACT, VEIL, UNVEILED = "act", "veil", "no veil"


def measures(city: City) -> list[Measure]:
    purses = [city.veil, *(entry.debt.purse for entry in city.entries if entry.debt)]
    holders = {purse.holder: purse.holder_name for purse in purses}
    return [
        *(
            Measure(entry.key, Group.GOAL, entry.text, entry.plan.faction, "succeeds")
            for entry in city.entries
            if entry.plan
        ),
        Measure(ACT, Group.FALL, "A reactive Act", verb="begins"),
        Measure(UNVEILED, Group.FALL, "Veil", verb="runs out", now=not city.veil.holds),
        *(Measure(key, Group.FALL, name, verb="gets a Trace") for key, name in holders.items()),
        Measure(VEIL, Group.LEVEL, "Veil", now=city.veil.holds),
    ]


def unfold(city: City, rng: Random) -> Iterator[Readings]:
    plans = {entry.key for entry in city.entries if entry.plan}
    city = replace(city, entries=tuple(replace(each, held=False) for each in city.entries))
    happened: set[str] = set()
    while True:
        seed = str(rng.random())
        effects = [effect for item in play(city, Review(seed)) for effect in item.effects]
        city = after(city, effects, seed)
        for effect in effects:
            match effect:
                case fx.CloseEntry() if effect.entry in plans:
                    happened.add(effect.entry)
                case fx.LeaveTrace():
                    happened.add(effect.holder)
                case fx.ForceAct():
                    happened.add(ACT)
        yield dict.fromkeys(happened, 1) | {VEIL: city.veil.holds, UNVEILED: not city.veil.holds}


def after(city: City, effects: Iterable[Effect], name: str) -> City:
    """The City once an unedited roll is accepted. New entries get keys that begin with `name`."""
    entries = {entry.key: entry for entry in city.entries}
    for place, effect in enumerate(effects):
        match effect:
            case fx.OpenEntry():
                key = f"{name} {place}"
                entries[key] = Entry(key, Kind(effect.kind), effect.text, effect.portent)
            case fx.CloseEntry():
                del entries[effect.entry]
            case fx.Drain():
                city = replace(city, veil=_drained(city.veil, effect))
                entries = {key: _changed(entry, effect) for key, entry in entries.items()}
            case TickClock():
                entries = {key: _changed(entry, effect) for key, entry in entries.items()}
            case fx.Raise() | fx.EndOpposition():
                entries[effect.entry] = _changed(entries[effect.entry], effect)
    return replace(city, entries=tuple(entries.values()))


def _changed(entry: Entry, effect: Effect) -> Entry:
    plan, debt = entry.plan, entry.debt
    match effect:
        case fx.RaiseAge():
            return replace(entry, age=entry.age + 1)
        case fx.RaiseTickets():
            return replace(entry, fixed_tickets=effect.before + 1)
        case fx.RaiseSeverity() if debt:
            return replace(entry, debt=replace(debt, severity=debt.severity + 1))
        case fx.Drain() if debt:
            return replace(entry, debt=replace(debt, purse=_drained(debt.purse, effect)))
        case fx.EndOpposition() if plan:
            return replace(entry, plan=replace(plan, opposed=False))
        case TickClock() if plan and plan.clock == effect.clock:
            return replace(entry, plan=replace(plan, filled=plan.filled + effect.by))
    return entry


def _drained(purse: Purse, drain: fx.Drain) -> Purse:
    return replace(purse, holds=purse.holds - drain.by) if purse.loop == drain.loop else purse


def with_veil(city: City, veil: int) -> City:
    """As a drain, so that debts which have passed to the Group see it too."""
    was = city.veil
    return after(city, [fx.Drain(was.loop, was.name, was.holds, was.holds - veil)], "")


def with_reach(city: City, faction: str, reach: int) -> City:
    entries = (
        replace(entry, plan=replace(entry.plan, reach=reach))
        if entry.plan and entry.plan.faction == faction
        else entry
        for entry in city.entries
    )
    return replace(city, entries=tuple(entries))


FUTURE = Future(
    City,
    measures,
    unfold,
    unit="Downtime",
    headings={
        Group.GOAL: "When Plans succeed",
        Group.FALL: "What befalls the Group",
        Group.LEVEL: "Veil, on average",
    },
    assumptions=(
        "You accept every result, and nothing stays on hold.",
        "A Downtime has one round and no Moves, so no Source or Veil comes back.",
        "The Acts in between change nothing. Nobody writes a new Plan or Omen.",
    ),
)
