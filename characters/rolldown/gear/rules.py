"""Equipment: its qualities, and what it costs."""

from campaigns.core.refusal import Refused

# GEAR-1: an item's dice when it is fully repaired.
QUALITIES = {
    "1d4": "Improvised",
    "2d4": "Basic",
    "1d6": "Common",
    "2d6": "Professional",
    "1d8": "Fine",
    "2d8": "Masterwork",
    "1d10": "Heirloom",
    **dict.fromkeys(["2d10", "3d10", "2d12", "3d12"], "Legendary"),
}
ORIGINS = {
    "bought": "Bought",
    "looted": "Looted",
    "found": "Found",
    "earned": "A reward",
    "was given": "A gift",
    "made": "Crafted",
}


def require_coin(purse: int, price: int) -> None:
    """GEAR-4."""
    if price > purse:
        raise Refused(f"That costs {price} in coin, and the purse holds {purse}.")


def measured(supply: str, amount: float) -> str:
    """An amount of money, rations or water, in words."""
    if supply == "money":
        return f"{amount} in coin"
    return f"a day's {supply}" if amount == 1 else f"{amount:g} days' {supply}"
