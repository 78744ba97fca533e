"""Starting values and caps (D1, GRP-2, GRP-6)."""

TRACK = 10  # Resonance and Veil share it.
STARTING_RESONANCE = 2
STARTING_SOURCE = 3
STARTING_DICE = ((3, 3), (4, 2), (2, 4))  # Sleeper, Awakened
MAX_LEVEL = TRACK + 2


def max_veil(resonance: int) -> int:
    return TRACK - resonance
