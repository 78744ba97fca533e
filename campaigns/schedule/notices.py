from django.urls import reverse

from campaigns.core.context import Context, subscribe
from campaigns.core.permissions import in_campaign, seated
from campaigns.core.visibility import EVERYONE
from campaigns.notify.kinds import Kind
from campaigns.notify.telling import tell, withdraw

from .facts import NightStarted
from .models import GameNight, Series

AT_A_TABLE = in_campaign(seated)
NIGHT_CHANGED = Kind(
    "night-changed", "A night is planned, moved or cancelled", "calendar", AT_A_TABLE, public=True
)
NIGHT_COMING = Kind("night-coming", "A night is a day away", "alarm-clock", AT_A_TABLE, public=True)


def _page(ctx: Context) -> str:
    return reverse("page", args=[ctx.room.key, "schedule"])


def tell_of_change(ctx: Context, about: GameNight | Series, title: str, *lines: str) -> None:
    """Whatever was last said about it gives way to this."""
    for kind in NIGHT_CHANGED, NIGHT_COMING:
        withdraw(ctx, kind, about.key)
    text = " ".join(filter(None, lines))
    tell(ctx, EVERYONE, NIGHT_CHANGED, title, text, key=about.key, path=_page(ctx))


def remind(ctx: Context, night: GameNight, text: str) -> None:
    tell(ctx, EVERYONE, NIGHT_COMING, "Game night is coming", text, key=night.key, path=_page(ctx))


@subscribe(NightStarted)
def stop_reminding(ctx: Context, fact: NightStarted) -> None:
    withdraw(ctx, NIGHT_COMING)
