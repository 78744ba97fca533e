from dataclasses import dataclass
from datetime import timedelta

from campaigns.core import permissions
from campaigns.core.models import Seat

KINDS: dict[str, "Kind"] = {}
_in_a_campaign = permissions.in_campaign(permissions.seated)


@dataclass(frozen=True)
class Kind:
    """A sort of notice that people switch on and off. Making one registers it.

    It is stored under its `name`: never change one.
    """

    name: str
    label: str
    icon: str = "bell"
    offered_to: permissions.Permission = _in_a_campaign
    public: bool = False  # Whether a Discord channel may take those that are for everyone.
    # How long it stays in the outbox: time to undo or withdraw it, and for others to join it.
    wait: timedelta = timedelta(seconds=30)

    def __post_init__(self) -> None:
        if KINDS.setdefault(self.name, self) is not self:
            raise TypeError(f"Two kinds of notice are called {self.name}.")


def kinds_for(seat: Seat) -> list[Kind]:
    return [kind for kind in KINDS.values() if kind.offered_to(seat)]
