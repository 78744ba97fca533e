"""What the setting decides that takes arithmetic."""

from campaigns.core.refusal import Refused
from dice import steps

MARKETS = {1: "a hamlet", 2: "a town", 3: "a city"}
LARGEST_STAT = 12


def require_on_sale(item: str, sold_in: int, place: str, market: int | None) -> None:
    """SET-3: a market sells all that a smaller one does."""
    if market is None:
        raise Refused(f"Nothing is sold in {place}.")
    if sold_in > market:
        raise Refused(f"{item} takes {MARKETS[sold_in]} to find, and {place} is {MARKETS[market]}.")


def adjusted(size: int, by: int) -> int:
    """SET-5: an ancestry moves a stat's die, but never below d4 nor up past d12."""
    return max(steps.step(size, by, LARGEST_STAT), 4)


def legacy(earned: int, percent: int) -> int:
    """SET-11: the XP that a successor starts with, rounded down."""
    return earned * percent // 100
