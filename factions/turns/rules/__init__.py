"""A faction turn, as pure rules.

`play` gives a draft's items, in words, and `after` the world that accepting them leaves. `advance`
takes the same turn with no words at all, for forecasts.
"""

from .drafting import play
from .effects import after
from .state import World
from .turn import advance

__all__ = ["World", "advance", "after", "play"]
