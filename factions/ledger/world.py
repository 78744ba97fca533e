"""Between the tables and the pure Ledger roll: reading the City, and applying what it did."""

from campaigns.core.context import Context
from campaigns.core.facts import Fact, Refreshed
from campaigns.core.models import Record, Seat
from characters.reforged import game
from characters.reforged.group.models import group_loop
from characters.reforged.loops.models import Loop
from characters.reforged.traces.commands import trace_add
from factions.briefing.procedures import PROCEDURES, Procedure, applies

from . import effects, rules
from .models import Entry


class SourceDrained(Fact):
    topics = ("party",)
    icon = "droplet"

    source: str
    before: int
    after: int

    def sentence(self) -> str:
        return f"let the City take its due: {self.source} {self.before} → {self.after}"


def read_ledger(seat: Seat, veil: Loop) -> list[tuple[Entry, rules.Entry]]:
    related = ("faction", "clock", "mark__character", "mark__action__loop__holder")
    return [(row, _frozen(row, veil)) for row in Entry.visible_to(seat).select_related(*related)]


def freeze(seat: Seat) -> rules.City:
    veil = group_loop(seat)
    call = veil.traces.filter(positive=False, archived=False)[0]
    entries = tuple(entry for _, entry in read_ledger(seat, veil))
    return rules.City(_purse(veil), call.phrase, entries)


def _frozen(row: Entry, veil: Loop) -> rules.Entry:
    plan = debt = None
    if row.faction and (clock := row.clock):
        faction = row.faction
        plan = rules.Plan(
            faction.name, faction.reach, row.opposed, clock.key, clock.segments, clock.filled
        )
    if mark := row.mark:
        # D18: a retired character's debts pass to the Group.
        loop = veil if mark.character.archived else mark.action.loop
        debtor = veil.holder if mark.character.archived else mark.character
        debt = rules.Debt(mark.severity, _purse(loop, debtor))
    kind = rules.Kind(row.kind)
    return rules.Entry(
        row.key, kind, row.text, row.portent, row.age, row.pinned, row.fixed_tickets, plan, debt
    )


def _purse(loop: Loop, debtor: Record | None = None) -> rules.Purse:
    debtor = debtor or loop.holder
    owner = "" if loop.kind == Loop.Kind.GROUP else f"{loop.holder}'s "
    return rules.Purse(loop.key, owner + loop.source_name, loop.source, debtor.key, debtor.name)


PROCEDURES[game.KEY] = Procedure("Ledger roll (house rule)", freeze, rules.play)


def close_parts(ctx: Context, entry: Entry) -> None:
    """Put away the parts of an entry that is leaving the Ledger."""
    for part in (entry.clock, entry.mark):
        if part:
            part.archive()
            ctx.announce(Refreshed(), part.readers, topics=[part.topic])


def _entry(ctx: Context, key: str) -> Entry:
    return Entry.visible_to(ctx.seat).get(key=key)


@applies(effects.OpenEntry)
def open_entry(ctx: Context, effect: effects.OpenEntry) -> None:
    Entry.objects.create(kind=effect.kind, text=effect.text, portent=effect.portent)


@applies(effects.CloseEntry)
def close_entry(ctx: Context, effect: effects.CloseEntry) -> None:
    entry = _entry(ctx, effect.entry)
    entry.archive()
    close_parts(ctx, entry)


@applies(effects.RaiseAge)
def raise_age(ctx: Context, effect: effects.RaiseAge) -> None:
    entry = _entry(ctx, effect.entry)
    entry.age += 1
    entry.save()


@applies(effects.RaiseTickets)
def raise_tickets(ctx: Context, effect: effects.RaiseTickets) -> None:
    entry = _entry(ctx, effect.entry)
    entry.fixed_tickets = (entry.fixed_tickets or effect.before) + 1
    entry.save()


@applies(effects.RaiseSeverity)
def raise_severity(ctx: Context, effect: effects.RaiseSeverity) -> None:
    mark = _entry(ctx, effect.entry).mark
    assert mark is not None
    mark.severity += 1
    mark.save()
    ctx.announce(Refreshed(), mark.readers, topics=[mark.topic])


@applies(effects.EndOpposition)
def end_opposition(ctx: Context, effect: effects.EndOpposition) -> None:
    entry = _entry(ctx, effect.entry)
    entry.opposed = False
    entry.save()


@applies(effects.Drain)
def drain(ctx: Context, effect: effects.Drain) -> None:
    loop = Loop.visible_to(ctx.seat).get(key=effect.loop)
    before, loop.source = loop.source, max(0, loop.source - effect.by)
    loop.save()
    ctx.announce(SourceDrained(effect.source, before, loop.source), loop.readers)


@applies(effects.LeaveTrace)
def leave_negative_trace(ctx: Context, effect: effects.LeaveTrace) -> None:
    holder = Record.visible_to(ctx.seat).get(key=effect.holder)
    trace_add(ctx, holder=holder, phrase=effect.phrase, positive=False)
