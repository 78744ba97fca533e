"""The check at speed, for dice that nobody watches: what a roll comes to, not how it is grouped."""

from collections.abc import Sequence
from typing import NamedTuple

import dice
from characters.rolldown.sheet.rules import Source
from dice import covers

from .hand import Hand, Throw
from .result import Result, grouped

Faces = tuple[tuple[int, ...], ...]  # By source.


class Tally(NamedTuple):
    own: Faces
    debuffs: Faces
    contested: Faces
    groups: int
    uncovered: int


def tally(
    own: Sequence[Source],
    debuffs: Sequence[Source],
    contested: Sequence[Source],
    target: int,
    rng: dice.Rng,
    per_die: bool = False,
) -> Tally:
    """The dice and the score that `unattended` gives, with no pacing or pushing."""
    roll = rng.randint
    mine, weights, against = (
        tuple([tuple([roll(1, each.size) for _ in range(each.count)]) for each in sources])
        for sources in (own, debuffs, contested)
    )
    needs = sum(weights, ()) if per_die else tuple(map(sum, weights))
    score = covers.score(sum(mine, ()), target, needs, sum(against, ()))
    return Tally(mine, weights, against, *score)


def shown(
    thrown: Tally,
    own: Sequence[Source],
    debuffs: Sequence[Source],
    contested: Sequence[Source],
    target: int,
    minimum: int,
    per_die: bool = False,
) -> Result:
    """The same roll in full, for someone who wants to see it after all."""

    def throws(sources: Sequence[Source], faces: Faces) -> tuple[Throw, ...]:
        return tuple(Throw(each, faces=lot) for each, lot in zip(sources, faces, strict=True))

    hand = Hand(
        throws(own, thrown.own),
        throws(debuffs, thrown.debuffs),
        throws(contested, thrown.contested),
        per_die,
    )
    return grouped(hand, target, minimum)
