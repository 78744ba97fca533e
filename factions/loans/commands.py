"""Lending and returning (FAC-9, R65). The lender's side does both."""

from typing import Any

from django.db.models import Q

from campaigns.core.context import Context, subscribe
from campaigns.core.facts import Category, Fact
from campaigns.core.forms import Chips, CommandForm, Line, Number, Pick, about
from campaigns.core.models import Record
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from characters.party.models import Character
from characters.rolldown import game
from characters.rolldown.checks.facts import CheckSettled
from characters.rolldown.sheet.rules import MOST_DICE
from factions.holdings.forms import with_dice
from factions.holdings.models import Holding
from factions.holdings.upkeep import collapse_if_spent
from factions.roster.commands import require_lead
from factions.roster.forms import LeadersForm
from factions.roster.models import Faction

from .lending import close_loan, open_loan
from .models import Loan

FREE_TO_LEND = Q(pool__size__gt=0) & ~Q(loans__archived=False)
BORROWERS = Q(kind=Character._meta.label_lower) | Q(
    kind=Faction._meta.label_lower, as_faction__state__in=["active", "dormant", "inactive"]
)


class LoanRolled(Fact):
    topics = ("factions",)
    category = Category.ROLLS
    icon = "dices"

    resource: str
    faces: list[int]

    def sentence(self) -> str:
        fate = "A 1: it comes back a step down" if 1 in self.faces else "It comes back whole"
        return (
            f"rolled for the return of {self.resource}: {', '.join(map(str, self.faces))}. {fate}"
        )


class LoanFields(CommandForm):
    way = Chips(
        label="As",
        choices=[("", "The usual"), ("backing", "A backing"), ("detachment", "A detachment")],
        initial="",
        required=False,
        help_text="A backing, usual for characters, is a copy, and the lender rolls a step lower. "
        "A detachment takes whole dice away, and they come back as worn as they got.",
    )
    count = Number("Dice to detach", 1, MOST_DICE, required=False, help_text="Empty sends all.")

    def arguments(self) -> dict[str, Any]:
        data = dict(self.cleaned_data)
        usual = True if data["count"] else None  # Only a detachment can be split.
        return {
            "detached": {"backing": False, "detachment": True}.get(data.pop("way"), usual),
            **data,
        }


class LoanForm(LeadersForm, LoanFields):
    submit = "Lend it"
    field_order = ["holding", "borrower"]

    holding = Pick(Holding, FREE_TO_LEND, label="Lend", describe=with_dice)
    borrower = Pick(Record, BORROWERS, label="To")
    terms = Line("On what terms?", 300, "Until the fort is taken", required=False)

    def prepare(self) -> None:
        super().prepare()
        self.narrow("borrower", ~Q(pk=self.owner and self.owner.pk))


@command("Lend a resource", LoanForm, game.playing)
def loan_open(
    ctx: Context, *, faction: Faction, holding: Holding, borrower: Record, **how: Any
) -> Loan:
    return open_loan(ctx, holding, borrower.actor, **how)


@command("Roll for a loan's return", about(loan=Loan), game.playing, undoable=False)
def loan_roll(ctx: Context, *, loan: Loan) -> None:
    require_lead(ctx.seat, loan.holding.faction)
    if not loan.needs_roll:
        raise Refused("There is nothing to roll for it. Take it back.")
    pool = loan.holding.pool
    loan.faces = [ctx.rng.randint(1, pool.size) for _ in range(pool.count)]
    loan.save()
    ctx.announce(LoanRolled(str(loan.holding), loan.faces), loan.readers)


@command("Take a loan back", about(loan=Loan), game.playing)
def loan_close(ctx: Context, *, loan: Loan) -> None:
    require_lead(ctx.seat, loan.holding.faction)
    if loan.needs_roll:
        raise Refused("A backing is rolled once when it returns. Roll for it first.")
    close_loan(ctx, loan)


@subscribe(CheckSettled, game.KEY)
def collapse_with_the_detachment(ctx: Context, fact: CheckSettled) -> None:
    """R66: a character may use up the last that the lender had."""
    if fact.depleted:
        away = Loan.objects.filter(room=ctx.room, archived=False, detached=True)
        for loan in away.filter(pool__key__in=fact.used, pool__size=0):
            collapse_if_spent(ctx, loan.holding.faction)
