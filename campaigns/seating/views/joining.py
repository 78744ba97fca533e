"""Opening an invite or a single-use link. Only a POST does anything, so previews spend nothing."""

from http import HTTPStatus
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRefresh

from campaigns.core.models import Seat, User
from campaigns.core.refusal import Refused
from campaigns.core.runner import Rejected
from campaigns.seating import links
from campaigns.seating.joining import CLAIMABLE
from campaigns.seating.models import Claim, Invite, Link

from .visitors import as_visitor, sign_in, visitor

OWNER_BY_LINK = "owner_by_link"


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    invite = Invite.from_token(token)
    if invite is None:
        return _dead_end(request, "This invite no longer works. Ask your GM for a new one.")
    room, world = invite.room, Seat.world(invite.room)
    claims = Claim.objects.filter(room=room, user=request.user.pk or 0).select_related("seat")
    claim = claims.last()
    if "HX-Request" in request.headers:  # The waiting page asks whether the GM has answered.
        waiting = claim and not claim.archived
        return HttpResponse(status=204) if waiting else HttpResponseClientRefresh()
    if Seat.held_by(request.user.pk).filter(room=room).exists():
        return redirect("table", room.key)

    problems: list[str] = []
    if request.method == "POST":
        member, name = request.POST.get("member"), request.POST.get("name", "")
        try:
            if member:
                as_visitor(request, room, "seat_claim", {"member": member})
            else:
                as_visitor(request, room, "seat_join", {"invite": invite.key, "name": name})
            return redirect(request.path) if member else redirect("table", room.key)
        except Rejected as rejection:
            problems = list(rejection.form.problems())
    context = {
        "room": room,
        "invite": invite,
        "claim": claim,
        "members": Seat.visible_to(world).filter(CLAIMABLE),
        "name": request.POST.get("name", getattr(request.user, "first_name", "")),
        "problems": problems,
    }
    status = HTTPStatus.UNPROCESSABLE_ENTITY if problems else HTTPStatus.OK
    return render(request, "seating/join.html", context, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def link(request: HttpRequest, token: str) -> HttpResponse:
    found = links.find(token)
    if found and found.used_by and found.used_by == request.user:
        return _onward(found)
    if found is None or (found.used_by and request.method != "POST"):
        return _dead_end(request, "This link has been used, or has run out. Ask for a new one.")
    context: dict[str, Any] = {"link": found, "room": found.seat and found.seat.room}
    if request.method != "POST":
        return render(request, "seating/link.html", context)
    try:
        if found.seat:
            as_visitor(request, found.seat.room, "seat_link_use", {"link": found.pk})
        else:
            _use_server_link(request, found)
    except (Rejected, Refused) as refusal:
        context["problems"] = [str(refusal)]
        return render(request, "seating/link.html", context, status=HTTPStatus.CONFLICT)
    return _onward(found)


def _use_server_link(request: HttpRequest, link: Link) -> None:
    is_owner = link.grants == Link.Grants.OWNER
    with transaction.atomic():
        user = links.owner() if is_owner else visitor(request)
        links.spend(link, user)
        User.objects.filter(pk=user.pk).update(may_host=True, is_active=True)
    sign_in(request, user)
    # Whoever can make an owner link runs the server, and may replace a forgotten password.
    request.session[OWNER_BY_LINK] = is_owner


def _onward(link: Link) -> HttpResponse:
    return redirect("table", link.seat.room.key) if link.seat else redirect("home")


def _dead_end(request: HttpRequest, reason: str) -> HttpResponse:
    return render(request, "404.html", {"reason": reason}, status=HTTPStatus.NOT_FOUND)
