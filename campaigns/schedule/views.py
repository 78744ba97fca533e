from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from . import feed


@never_cache
@require_safe
def calendar(request: HttpRequest, token: str) -> HttpResponse:
    """A calendar app cannot sign in, so the address is the key."""
    seat = get_object_or_404(feed.in_force().select_related("seat__room"), token=token).seat
    return HttpResponse(feed.calendar_for(seat), "text/calendar; charset=utf-8")
