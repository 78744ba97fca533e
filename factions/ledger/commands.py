from typing import Any

from django import forms
from django.db.models import Q

from campaigns.clocks.models import Clock
from campaigns.core.context import Context, subscribe
from campaigns.core.editing import edit, put_away
from campaigns.core.facts import CampaignFounded, Fact
from campaigns.core.forms import Chips, CommandForm, EditForm, Line, Number, Prose, Ref, about
from campaigns.core.runner import command
from campaigns.core.visibility import GM
from characters.reforged import game
from characters.reforged.marks.models import Mark
from factions.roster.commands import found
from factions.roster.models import MOST_REACH, Faction

from .models import MOST_TICKETS, Entry
from .rules import Kind
from .world import close_parts


class EntryAdded(Fact):
    topics = ("factions",)
    icon = "book-open"

    text: str

    def sentence(self) -> str:
        return f"wrote in the Ledger: {self.text}"


class DebtEntered(Fact):
    topics = ("party", "factions")
    icon = "book-open"

    character: str
    severity: int

    def sentence(self) -> str:
        return f"turned {self.character}'s Mark into a debt of Severity {self.severity}"


def _portent_field() -> Prose:
    return Prose(
        "Portent: what the players would notice",
        500,
        "The taps run warm all over the east side.",
        required=False,
        help_text="Leave it empty, and a stock portent is used.",
    )


class EntryForm(CommandForm):
    submit = "Write it in"

    kind = Chips(choices=[("omen", "Rumour or Omen"), ("activity", "Activity")], initial="omen")
    text = Line("The truth", 200, "Something is nesting in the reservoir")
    portent = _portent_field()


@command("New Ledger entry", EntryForm, game.gm)
def entry_add(ctx: Context, *, kind: str, text: str, portent: str, **parts: Any) -> Entry:
    ctx.announce(EntryAdded(text), GM)
    return Entry.objects.create(kind=kind, text=text, portent=portent, **parts)


class PlanForm(CommandForm):
    submit = "Set it in motion"

    faction = Line("Faction", 80, "The Water Board", half=True, help_text="A new or a known one.")
    reach = Number("Reach", 1, MOST_REACH, initial=2, help_text="The dice it rolls each Downtime.")
    text = Line("Its Plan", 80, "Flood the old tunnels")
    segments = Chips(choices=[(n, n) for n in (4, 6, 8)], coerce=int, initial=8)
    portent = _portent_field()


@command("New faction Plan", PlanForm, game.gm)
def plan_add(
    ctx: Context, *, faction: str, reach: int, text: str, segments: int, portent: str
) -> Entry:
    known = Faction.visible_to(ctx.seat).filter(name__iexact=faction).first()
    plotter = known or found(ctx, faction)
    plotter.reach = reach
    plotter.save()
    clock = Clock.objects.create(name=text, segments=segments, purpose="plan")
    return entry_add(ctx, kind=Kind.PLAN, text=text, portent=portent, faction=plotter, clock=clock)


@subscribe(CampaignFounded, game.KEY)
def start_the_ledger(ctx: Context, fact: CampaignFounded) -> None:
    if fact.starter_world:
        entry_add(
            ctx,
            kind=Kind.OMEN,
            text="A thirteenth floor is growing in the Exchange",
            portent="The lifts at the Exchange take a little longer every day.",
        )
        plan_add(
            ctx,
            faction="The Census Office",
            reach=2,
            text="List everyone who has Awakened",
            segments=6,
            portent="A polite clerk calls with a form. One question is about your dreams.",
        )


@command("Enter a debt", about(mark=Ref(Mark, Q(is_debt=False))), game.gm)
def debt_enter(ctx: Context, *, mark: Mark) -> None:
    mark.is_debt = True
    mark.save()
    text = f"{mark.character} owes for: {mark.action.intent or mark.action.loop}"[:200]
    Entry.objects.create(kind=Kind.DEBT, text=text, mark=mark)
    ctx.announce(DebtEntered(mark.character.name, mark.severity), mark.readers)


class EntryEditForm(EditForm):
    removal = "entry_close"

    entry = Ref(Entry)
    text = Line("The truth", 200)
    portent = _portent_field()
    fixed_tickets = Number(
        "Tickets", 0, MOST_TICKETS, required=False, help_text="Empty is the usual; 0 suspends it."
    )
    pinned = forms.BooleanField(label="Pinned: it never fades", required=False)
    opposed = forms.BooleanField(label="The Group opposed it last Act", required=False)

    def prepare(self) -> None:
        kind = getattr(self.subject("entry"), "kind", None)
        if kind != Kind.PLAN:
            del self.fields["opposed"]
        if kind not in (Kind.OMEN, Kind.ACTIVITY):
            del self.fields["pinned"]


@command("Change a Ledger entry", EntryEditForm, game.gm)
def entry_edit(ctx: Context, *, entry: Entry, changes: dict[str, Any]) -> None:
    edit(ctx, entry, changes)


@command("Close a Ledger entry", about(entry=Entry), game.gm)
def entry_close(ctx: Context, *, entry: Entry) -> None:
    put_away(ctx, entry)
    close_parts(ctx, entry)
