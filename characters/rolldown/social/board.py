"""A debate as it stands: each side's cards, the track, and who has the floor."""

from dataclasses import dataclass
from functools import cached_property

from campaigns.core.words import listed

from . import rules
from .models import Argument, Claim, Debate, Evidence, Position, Speaker


@dataclass(frozen=True)
class Side:
    position: Position
    arguments: list[Argument]
    evidence: list[Evidence]

    @property
    def total(self) -> int:
        return sum(argument.strength for argument in self.arguments)


@dataclass(frozen=True)
class Board:
    debate: Debate

    @cached_property
    def evidence(self) -> list[Evidence]:
        pieces = self.debate.evidence.filter(archived=False)
        return list(pieces.select_related("judge__actor__record__as_character"))

    @cached_property
    def sides(self) -> list[Side]:
        arguments = list(self.debate.arguments.filter(archived=False))
        return [
            Side(
                position,
                [each for each in arguments if each.position_id == position.pk],
                [each for each in self.evidence if each.position_id == position.pk],
            )
            for position in self.debate.positions.all()
        ]

    @cached_property
    def speakers(self) -> list[Speaker]:
        return self.debate.lineup()

    @cached_property
    def floor(self) -> Speaker | None:
        """None once the last round is over."""
        return next((speaker for speaker in self.speakers if not speaker.spoken), None)

    @cached_property
    def claim(self) -> Claim | None:
        claims = self.debate.claims.filter(archived=False)
        return claims.select_related("speaker", "argument").first()

    @property
    def standing(self) -> int | None:
        """R22: with more than two positions there is no track, only totals."""
        if len(self.sides) != 2:
            return None
        ours, theirs = (side.total for side in self.sides)
        return rules.standing(self.debate.disposition, ours, theirs, self.debate.reach)

    @property
    def track(self) -> list[int]:
        """From the first position's end to the second's, as their cards are laid out."""
        return list(range(self.debate.reach, -self.debate.reach - 1, -1))

    @property
    def leader(self) -> Position | None:
        if self.standing is not None:
            return self.sides[self.standing < 0].position if self.standing else None
        first, second, *_ = sorted(self.sides, key=lambda side: -side.total)
        return first.position if first.total > second.total else None

    @property
    def tally(self) -> str:
        if self.standing is None:
            return listed(f"{side.position} {side.total}" for side in self.sides)
        if not self.standing:
            return "level on the track"
        return f"{abs(self.standing)} of {self.debate.reach} toward {self.leader}"
