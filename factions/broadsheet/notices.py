from datetime import timedelta

from django.urls import reverse

from campaigns.core.context import Context, subscribe
from campaigns.core.visibility import EVERYONE
from campaigns.notify.kinds import Kind
from campaigns.notify.telling import tell
from factions.briefing.facts import PortentRevealed
from factions.cadence.turning import has_world

# A GM reveals several in a row, and they go out together.
PORTENT = Kind(
    "portent",
    "Portents are revealed",
    "newspaper",
    has_world,
    public=True,
    wait=timedelta(minutes=1),
)


@subscribe(PortentRevealed)
def tell_of_a_portent(ctx: Context, fact: PortentRevealed) -> None:
    path = reverse("page", args=[ctx.room.key, "meanwhile"])
    tell(ctx, EVERYONE, PORTENT, "Meanwhile…", fact.text, key=fact.portent, path=path)
