from typing import Any

from django.conf import settings
from django.http import HttpRequest

from campaigns.core.models import Seat
from campaigns.core.permissions import in_person
from campaigns.core.screen import Place, panel

from . import mail
from .commands import LATEST
from .kinds import kinds_for
from .models import Notice, Preferences, Webhook
from .telling import TOPIC


@panel(Place.HEADER, "notify/bell.html", [TOPIC], in_person, order=90)
def bell(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    return {"unread": Notice.visible_to(seat).filter(read=False).count()}


def _hears_anything(seat: Seat) -> bool:
    return in_person(seat) and (seat.room.has_campaign or bool(kinds_for(seat)))


@panel(Place.MENU, "notify/menu.html", [], _hears_anything, order=60)
def notifications_link(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    return {}


@panel(Place.PAGE, "notify/page.html", [TOPIC], in_person, title="Notifications")
def notifications(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    notices = list(Notice.visible_to(seat).filter(in_app=True).reverse()[:LATEST])
    chosen = Preferences.of(seat)
    hooks = Webhook.objects.filter(room=seat.room_id).values("stopped", "posted_at")
    return {
        "notices": notices,
        "has_unread": any(not notice.read for notice in notices),
        "chosen": chosen,
        "muted": [kind.label for kind in kinds_for(seat) if kind.name in chosen.off_in_app],
        "sends_mail": mail.is_set_up(),
        "on_laptop": settings.ON_LAPTOP,
        "hook": hooks.first() if seat.is_gm else None,
    }
