"""Where the links in an email lead. They need no sign-in, and a GET changes nothing."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from campaigns.core.context import acting
from campaigns.core.models import Seat

from .commands import refresh
from .models import Preferences


@csrf_exempt  # The token is the proof, and a mail client's own unsubscribe button has no other.
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def email_answer(request: HttpRequest, token: str, *, wanted: bool) -> HttpResponse:
    readers = Preferences.in_force().filter(token=token)
    room = get_object_or_404(readers).seat.room
    if request.method == "POST":
        with acting(Seat.world(room), "email_answer") as ctx:
            reader = get_object_or_404(readers)
            reader.email = reader.email if wanted else ""
            reader.confirmed = bool(reader.email)
            reader.save()
            refresh(ctx, reader.seat)
    context = {"room": room, "reader": get_object_or_404(readers), "wanted": wanted}
    return render(request, "notify/answer.html", context)
