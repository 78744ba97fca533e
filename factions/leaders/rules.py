from collections.abc import Hashable, Mapping
from typing import TypeVar

K = TypeVar("K", bound=Hashable)

MOST_LEADERS = 5  # FAC-3


def is_above(upper: K, lower: K, parents: Mapping[K, K]) -> bool:
    """R54: whether `lower` is `upper`, or reports to it through any number of parents."""
    while lower != upper and lower in parents:
        lower = parents[lower]
    return lower == upper
