"""Proofs that dice cannot meet their needs, although they total enough.

Give each face any weight at all, and each need the weight of the lightest set of faces that meets
it. If the dice then weigh less than the needs, there is no answer. Weighing every face as 1 shows
that ten 6s make only five groups of 7; weighing in halves, that even faces waste a point on every
odd target. The scales used here are Gomory's mixed-integer roundings, one for each simple fraction.

Weights on all the scales sit side by side in one integer, so one sum weighs a roll on every scale.
"""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

LARGEST_FACE = 20

_FRACTIONS = sorted({Fraction(p, q) for q in range(1, LARGEST_FACE + 1) for p in range(1, q + 1)})
_WIDTH = 18  # No roll or needs weigh 2**17 on any scale, which leaves a bit for the sign.
_SIGNS = sum(1 << (_WIDTH * place - 1) for place in range(1, len(_FRACTIONS) + 1))


class Scales:
    """Weighs rolls that show only the given faces, none above `LARGEST_FACE`."""

    def __init__(self, faces: Iterable[int], target: int) -> None:
        self._weights = {face: _weigh(min(face, target), target) for face in faces}
        self._lightest = [0]  # By need.

    def surplus(self, dice: tuple[int, ...], needs: tuple[int, ...]) -> int | None:
        """What the dice weigh beyond the needs, or None if some scale shows them too light."""
        while len(self._lightest) <= needs[0]:
            self._weigh_next_need()
        supply = sum(map(self._weights.__getitem__, dice))
        demand = sum(map(self._lightest.__getitem__, needs))
        return _unless_short(_SIGNS + supply - demand)

    def spend(self, surplus: int, need: int, dice: tuple[int, ...]) -> int | None:
        """What is left of a surplus once these dice meet this need, or None if it runs out."""
        for face in dice:
            surplus -= self._weights[face]
        return _unless_short(surplus + self._lightest[need])

    def _weigh_next_need(self) -> None:
        need = len(self._lightest)
        best, *others = (
            weight + self._lightest[max(need - face, 0)] for face, weight in self._weights.items()
        )
        for other in others:
            # Where `best` is the heavier, the sign bit survives, and becomes a mask for the gap.
            gaps = _SIGNS + best - other
            heavier = gaps & _SIGNS
            best -= gaps & (heavier - (heavier >> (_WIDTH - 1)))
        self._lightest.append(best)


def _unless_short(surplus: int) -> int | None:
    """A scale that falls below zero has borrowed its sign bit."""
    return surplus if surplus & _SIGNS == _SIGNS else None


@lru_cache(maxsize=1024)
def _weigh(face: int, target: int) -> int:
    """Take each fraction of the face. A remainder as large as the target's counts as a whole."""
    weights = 0
    for p, q in map(Fraction.as_integer_ratio, _FRACTIONS):
        whole = p * target % q or 1
        wholes, remainder = divmod(p * face, q)
        weights = weights << _WIDTH | wholes * whole + min(remainder, whole)
    return weights
