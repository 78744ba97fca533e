"""Proofs that dice cannot meet their needs, although they total enough.

Take any way of weighing numbers by which a total never outweighs its parts. Dice that meet a need
then weigh at least as much as it does, so all the dice must weigh as much as all the needs.
Rounding up is such a way: in halves, 7 weighs 4, which shows that even faces waste a point on an
odd target. The scales used here are Gomory's mixed-integer roundings, one for each simple fraction.

A number's weights on all the scales sit side by side in one integer, so that a single sum weighs a
roll on every scale at once.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from math import gcd

_LARGEST_FACE = 20
_FRACTIONS = [(p, q) for q in range(2, _LARGEST_FACE + 1) for p in range(1, q) if gcd(p, q) == 1]
_WIDTH = 16  # Sixty d20s weigh less than 2**15 on every scale, which leaves a bit for the sign.
_SIGNS = sum(1 << _WIDTH * place + _WIDTH - 1 for place in range(len(_FRACTIONS)))


def too_coarse(dice: tuple[int, ...], needs: tuple[int, ...], target: int) -> bool:
    """Whether some scale proves the dice too light. They come largest first, and total enough."""
    if dice[0] > _LARGEST_FACE:
        return False
    weigh = _scales(target)
    # A scale that falls short borrows its sign bit.
    return sum(map(weigh, dice), _SIGNS) - sum(map(weigh, needs)) & _SIGNS != _SIGNS


@lru_cache(maxsize=64)
def _scales(target: int) -> Callable[[int], int]:
    @cache
    def weigh(number: int) -> int:
        weights = 0
        for p, q in _FRACTIONS:
            # Take p/q of the number. A remainder as large as the target's counts as a whole.
            unit = p * target % q or 1
            wholes, remainder = divmod(p * number, q)
            weights = weights << _WIDTH | wholes * unit + min(remainder, unit)
        return weights

    return weigh
