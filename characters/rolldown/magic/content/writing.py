"""Shorthand for the shipped spells."""

from typing import Any

from characters.rolldown.compendium.tables import Shipped, entry

Step = dict[str, Any]


def tier(at: int, text: str, **changes: Any) -> Step:
    return {"at": at, "text": text, **changes}


def spell(name: str, description: str, *steps: Step, **block: Any) -> Shipped:
    """Each tier is written as what it changes in the one before, and is stored whole."""
    tiers: list[Step] = []
    for step in steps:
        tiers.append((tiers[-1] if tiers else {}) | step)
    return entry(name, description, tiers=tiers, **block)
