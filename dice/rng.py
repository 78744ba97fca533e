"""Where chance comes from."""

from typing import Protocol


class Rng(Protocol):
    """A source of faces: `random.Random`, `random.SystemRandom`, or real dice typed in."""

    def randint(self, a: int, b: int, /) -> int:
        """Return a whole number from `a` to `b`, both included."""
