from typing import Any

from django.http import HttpRequest

from campaigns.core.models import Seat
from campaigns.core.screen import Place, panel
from characters.rolldown import game

from .models import UNDER_WAY, LongRest, Omen, Watch


@panel(Place.LOG, "rolldown/panels/camp.html", ["rests", "party"], game.seated, order=5)
def camp(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    """The long rest that is under way, and what it waits for."""
    rest = LongRest.visible_to(seat).filter(UNDER_WAY).first()
    if rest is None:
        return {}
    watches = list(rest.watches.select_related("keeper__record"))
    idle = (Watch.State.TO_COME, Watch.State.PASSED)
    return {
        "rest": rest,
        "waiting": rest.awaited().select_related("actor__record__as_character"),
        "watches": watches,
        "now": next((watch for watch in watches if watch.state not in idle), None),
        "omens": {omen.watch_id: omen for omen in Omen.visible_to(seat).filter(watch__rest=rest)},
    }
