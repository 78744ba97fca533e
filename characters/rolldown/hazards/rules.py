"""Growing debuffs: how they grow, how they ease, and how fast hunger and thirst come on."""

from enum import StrEnum

from characters.rolldown.sheet.rules import WORST
from dice.steps import step, steps_between


class Period(StrEnum):
    ROUND = "round"
    HOUR = "hour"
    DAY = "day"


class Need(StrEnum):
    """What the long rest keeps count of. Any other hazard goes by the clock."""

    FOOD = "food"
    WATER = "water"
    REST = "rest"


# The book gives a round no length. All that matters is that an hour outlasts any debuff.
ROUNDS = {Period.ROUND: 1, Period.HOUR: 600, Period.DAY: 24 * 600}
NIGHT = 8 * ROUNDS[Period.HOUR]
AILMENTS = {Need.FOOD: "Hunger", Need.WATER: "Thirst", Need.REST: "Exhaustion"}


def shift(size: int, steps: int) -> tuple[int, bool]:
    """TRV-3, R44: the size after growing or easing, and whether it would have passed d12."""
    size = min(size, WORST)
    return step(size, steps, WORST), steps > steps_between(size, WORST)


def hunger(lack: int, food: float) -> tuple[int, int]:
    """TRV-6, R47: after a day with this much food, the `lack` to carry on and the steps grown.

    The lack is in sixths of a step: one comes every second day, or every third on half rations.
    """
    if food >= 1:
        return 0, -1
    steps, lack = divmod(lack + (2 if food else 3), 6)
    return lack, steps


def thirst(lack: int, water: float, *, hot: bool, thirsty: bool) -> tuple[int, int]:
    """TRV-7, R47: the same for a day's water. The lack is in half days, and the first is free."""
    if water >= 1:
        return 0, -2
    dry = 1 if water else 2
    return lack + dry, dry - (not (lack or hot or thirsty))


def steps_rested(*, marched: bool, completely: bool) -> int:
    """TRV-5, R46: what a night's sleep takes off Exhaustion."""
    return 2 if completely else int(not marched)
