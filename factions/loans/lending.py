"""Opening a loan, for commands and for a turn's effects (FAC-9, R65)."""

from campaigns.core.context import Context
from campaigns.core.facts import Fact
from campaigns.core.refusal import Refused
from campaigns.core.words import counted
from characters.rolldown.sheet.models import Actor
from characters.rolldown.sheet.rules import Kind
from factions.holdings.models import Holding
from factions.holdings.rules import steps_lost
from factions.holdings.upkeep import keyed_pool, step_resource
from factions.roster.commands import introduce
from factions.roster.models import Faction

from .models import Loan


class LoanOpened(Fact):
    topics = ("factions", "pools")
    icon = "handshake"

    lender: str
    borrower: str
    lent: str
    terms: str

    def sentence(self) -> str:
        terms = f". {self.terms}" if self.terms else ""
        return f"had {self.lender} lend {self.lent} to {self.borrower}{terms}"


class LoanClosed(Fact):
    topics = ("factions", "pools")
    icon = "handshake"

    borrower: str
    lent: str

    def sentence(self) -> str:
        return f"had {self.borrower} return {self.lent}"


def open_loan(
    ctx: Context,
    holding: Holding,
    borrower: Actor,
    *,
    detached: bool | None = None,
    count: int | None = None,
    terms: str = "",
    key: str = "",
) -> Loan:
    """A character gets a backing unless told otherwise, and anyone else a detachment of it all."""
    source, lender = holding.at_hand, holding.faction
    detached = not borrower.is_character if detached is None else detached
    count = count if detached and count else source.count
    if holding.loan:
        raise Refused(f"{holding} is on loan already, and a resource has one loan at a time.")
    if borrower.record_id == lender.pk:
        raise Refused("A faction cannot lend to itself.")
    if source.exhausted:
        raise Refused(f"{holding} has no dice to lend.")
    if count > source.count:
        raise Refused(f"{holding} has only {counted(source.count, 'die', 'dice')}.")
    if holding.singular and count < source.count:
        raise Refused(f"{holding} is a single thing, so it is lent whole or not at all.")
    pool = keyed_pool(borrower, Kind.RESOURCE, source.name, (count, source.size), key)
    loan = holding.loans.create(pool=pool, detached=detached, terms=terms)
    introduce(ctx, lender, borrower.audience)
    if taker := Faction.objects.filter(pk=borrower.record_id).first():
        introduce(ctx, taker, lender.insiders)
    lent = f"{pool} {pool.source.dice}"
    ctx.announce(LoanOpened(lender.name, str(borrower), lent, terms), loan.readers)
    return loan


def close_loan(ctx: Context, loan: Loan) -> None:
    lost = steps_lost(loan.holding.pool.source, loan.lent, loan.faces)
    loan.pool.archive()
    loan.archive()
    ctx.announce(LoanClosed(str(loan.pool.actor), str(loan.pool)), loan.readers)
    step_resource(ctx, loan.holding, -lost)
