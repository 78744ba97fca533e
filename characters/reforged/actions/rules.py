"""An Action before the roll, and what it can become after. `dice.actions` scores the dice."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from campaigns.core.refusal import Refused
from campaigns.rolls.faces import Bunch, Face
from dice.actions import SIDES, ActionDie, ActionOdds, Kind, Trace, action_odds, assemble

DEFAULT_RISK, DEFAULT_COST = 1, 2


@dataclass(frozen=True)
class Wager:
    """An Action that is about to be rolled."""

    pool: int
    risk: int
    cost: int
    trace: Trace | None

    @property
    def kinds(self) -> tuple[Kind, ...]:
        return assemble(self.pool, self.risk, self.trace)

    @property
    def odds(self) -> ActionOdds:
        return action_odds(self.pool, self.risk, self.cost, self.trace)

    @property
    def bunches(self) -> tuple[Bunch, ...]:
        return tuple(
            Bunch((Face(SIDES, "?", kind, f"{kind} die"),) * count, kind.title())
            for kind, count in Counter(self.kinds).items()
        )

    @property
    def note(self) -> str:
        if self.trace and Kind.TRACE not in self.kinds:  # D4
            return "With no Pool die to replace, the Trace only makes this possible."
        return "Every die is a Risk die." if set(self.kinds) == {Kind.RISK} else ""  # D2


@dataclass(frozen=True)
class Attempt:
    total: int
    cost: int
    cuts: int  # The roller's, with any that this roll earned (D8).

    @property
    def failed(self) -> bool:
        return self.total < 1

    @property
    def push_price(self) -> int:
        return 1 - self.total

    @property
    def can_push(self) -> bool:
        return self.failed and self.push_price <= self.cuts

    @property
    def shortfall(self) -> int:
        return 0 if self.failed else max(0, self.cost - self.total)

    @property
    def verdict(self) -> str:
        if self.failed:
            return "Failure"
        return f"Success, {self.shortfall} short" if self.shortfall else "Full success"

    @property
    def tone(self) -> str:
        return "bad" if self.failed else "warn" if self.shortfall else "good"


def accept_failure(attempt: Attempt) -> Attempt:
    """ACT-6: taking the loss earns a Cut."""
    if not attempt.failed:
        raise Refused("That roll did not fail.")
    return replace(attempt, cuts=attempt.cuts + 1)


def push_through(attempt: Attempt) -> Attempt:
    """ACT-6: each Cut buys one missing success, stopping at exactly 1."""
    if not attempt.failed:
        raise Refused("Only a failed roll can be pushed through.")
    if not attempt.can_push:
        raise Refused(f"Cuts needed: {attempt.push_price}. You have {attempt.cuts}.")
    return replace(attempt, total=1, cuts=attempt.cuts - attempt.push_price)


def owed(attempt: Attempt) -> int:
    """ACT-7: what must be paid, which is also the Severity of a Mark taken instead (D7)."""
    if attempt.failed:
        raise Refused("A failed roll has no Cost. Accept the failure, or push through.")
    return attempt.shortfall


@dataclass(frozen=True)
class Payment:
    source: str
    holds: int
    gives: int


def unpaid(attempt: Attempt, payments: Iterable[Payment], *, in_part: bool = False) -> int:
    """ACT-7, D7: what is left to Mark, which is nothing unless paying `in_part` is allowed."""
    due, offered = owed(attempt), 0
    for payment in payments:
        if payment.gives > payment.holds:
            raise Refused(f"There is only {payment.holds} {payment.source} left.")
        offered += payment.gives
    if in_part and not 1 <= offered <= due:
        raise Refused(f"Pay from 1 to {due}, or take a Mark. That adds up to {offered}.")
    if not in_part and offered != due:
        raise Refused(f"Pay exactly {due}, or take a Mark. That adds up to {offered}.")
    return due - offered


def bunches(dice: Iterable[ActionDie]) -> tuple[Bunch, ...]:
    """The dice by kind, each kind with its successes."""
    thrown = tuple(dice)
    by_kind = {kind: [die for die in thrown if die.kind == kind] for kind in Kind}
    return tuple(
        Bunch(
            tuple(Face(SIDES, str(die.face), kind, f"{kind} die") for die in same),
            f"{kind.title()} {sum(die.successes for die in same):+}".replace("-", "−"),
        )
        for kind, same in by_kind.items()
        if same
    )
