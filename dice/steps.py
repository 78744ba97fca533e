"""Rolldown's ladder of die sizes, which depletion descends and recovery climbs (R4)."""

EXHAUSTED = 0
LADDER = (EXHAUSTED, 4, 6, 8, 10, 12, 20)
MOMENTUM = {6: 4, 8: 6, 10: 8, 12: 10, 20: 12}  # R8: the least excess that earns each size.


def step(size: int, by: int, maximum: int = 20) -> int:
    """DICE-5: move `by` rungs, stopping at exhausted going down and at `maximum` going up."""
    rung = _rung(size) + min(by, steps_between(size, maximum))
    return LADDER[max(rung, 0)]


def steps_between(size: int, maximum: int) -> int:
    """Count the steps a die needs to recover fully: none if it is at or above its maximum."""
    return max(_rung(maximum) - _rung(size), 0)


def momentum_die(excess: int) -> int:
    """DICE-9: the size of die earned by a group this far over the target, or 0 for none."""
    return max((size for least, size in MOMENTUM.items() if excess >= least), default=0)


def _rung(size: int) -> int:
    if size not in LADDER:
        raise ValueError(f"There is no d{size} on the ladder; the sizes are {LADDER}.")
    return LADDER.index(size)
