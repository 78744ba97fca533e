"""Lines for a GM who is stuck: portents and Consequences. Each campaign edits its own copy."""

from random import Random
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from campaigns.core.models import Seat


def suggest(seat: "Seat", occasion: str, count: int, *, low_veil: bool) -> list[str]:
    """Up to `count` different lines, harsher at low Veil (GRP-4). They change as play goes on."""
    from .models import decks  # Django imports an app's package before it can load models.

    by_occasion = decks(seat)
    lines = (low_veil and by_occasion.get(f"{occasion}-low-veil")) or by_occasion.get(occasion, ())
    return Random(seat.room.sequence).sample(lines, min(count, len(lines)))
