from typing import Any

from django.http import HttpRequest

from campaigns.core import permissions
from campaigns.core.models import Job, Seat
from campaigns.core.screen import Place, panel
from campaigns.core.visibility import EVERYONE

from .commands import PENDING
from .models import Draft, Portent

PAST_DRAFTS = 5
PAST_PORTENTS = 200


@panel(
    Place.PAGE,
    "briefing/panels/briefing.html",
    # A change to anything that a draft read may overtake it, and each writes in the log.
    ["drafts", "portents", "log"],
    permissions.gm,
    order=10,
    title="Briefing",
    icon="scroll-text",
)
def briefing(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    drafts = Draft.visible_to(seat).select_related("room").prefetch_related("items__portent")
    shown = [*drafts.filter(PENDING), *drafts.exclude(PENDING).reverse()[:PAST_DRAFTS]]
    owed = Job.objects.filter(room=seat.room, command="draft_make", finished_at=None)
    return {"drafts": [(draft, draft.overtaken()) for draft in shown], "working": owed.exists()}


@panel(Place.LOG, "briefing/panels/waiting.html", ["drafts"], permissions.gm, order=5)
def briefing_waiting(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    return {"draft": Draft.visible_to(seat).filter(PENDING).first()}


@panel(
    Place.PAGE,
    "briefing/panels/meanwhile.html",
    ["portents"],
    order=20,
    title="Meanwhile…",
    icon="newspaper",
)
def meanwhile(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    revealed = Portent.visible_to(seat).filter(audience=EVERYONE)
    return {"portents": revealed.order_by("-item__draft", "pk")[:PAST_PORTENTS]}
