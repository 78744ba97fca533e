"""The pages outside any room: one's own matches, a match's link, and the rules."""

from http import HTTPStatus

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.core.games import GAMES
from campaigns.core.models import Room, Seat, User
from campaigns.core.refusal import Refused
from campaigns.core.runner import Rejected
from campaigns.seating.views.visitors import as_visitor, form_secret
from darksigns.decks.models import DEFAULT_NAME, spelled

from . import founding, listing
from .forms import HomeMatchForm
from .models import Match, Phase
from .panels import deck_list
from .standings import standings


def may_start(user: User | AnonymousUser) -> bool:
    """Those whom the server's owner let in. A match's link opens that match, and no more."""
    return isinstance(user, User) and (
        user.is_host or Seat.held_by(user.pk).filter(room__game__in=GAMES).exists()
    )


def _usual_name(request: HttpRequest) -> str:
    latest = Seat.held_by(request.user.pk).last()
    return latest.name if latest else getattr(request.user, "first_name", "")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def matches(request: HttpRequest) -> HttpResponse:
    allowed, sent = may_start(request.user), request.method == "POST"
    if sent and not allowed:
        raise PermissionDenied("Matches are started by people who have a seat in a campaign here.")
    initial = {"name": _usual_name(request) or "Outsider"}
    form = HomeMatchForm(request.POST if sent else None, initial=initial, label_suffix="")
    if form.is_valid():
        try:
            return redirect("table", _start(request, form))
        except Refused as refusal:
            form.add_error(None, str(refusal))
    mine = listing.matches_of(request.user.pk)
    context = {
        "form": form if allowed else None,
        "rows": listing.unfinished_then_latest(mine, request.user.pk),
        "standings": standings(mine),
    }
    status = HTTPStatus.UNPROCESSABLE_ENTITY if sent else HTTPStatus.OK
    return render(request, "darksigns/matches.html", context, status=status)


@transaction.atomic
def _start(request: HttpRequest, form: HomeMatchForm) -> str:
    # There is no room yet to drop a repeat, so a repeat waits here and is led to the same room.
    user = User.objects.select_for_update(no_key=True).get(pk=request.user.pk or 0)
    key = form_secret(request, repr((user.pk, form.cleaned_data)))[:12]
    if not Room.objects.filter(key=key).exists():
        founding.start(user.pk, key=key, **form.cleaned_data)
    return key


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST does anything, so a chat app's preview takes no chair."""
    match = Match.from_token(token)
    if match is None or match.phase == Phase.CALLED_OFF:
        reason = "This match was called off, or its link is incomplete."
        return render(request, "404.html", {"reason": reason}, status=HTTPStatus.NOT_FOUND)
    name, problems = request.POST.get("name", _usual_name(request)), []
    if request.method == "POST":
        data = {"name": name, "play": request.POST.get("play", "")}
        try:
            as_visitor(request, match.room, "match_join", data)
        except Rejected as rejection:
            problems = list(rejection.form.problems())
    if not problems and Seat.held_by(request.user.pk).filter(room=match.room).exists():
        return redirect(match.path)
    context = {"match": match, "name": name, "problems": problems}
    status = HTTPStatus.UNPROCESSABLE_ENTITY if problems else HTTPStatus.OK
    return render(request, "darksigns/join.html", context, status=status)


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "darksigns/rules_page.html", deck_list(DEFAULT_NAME, spelled()))
