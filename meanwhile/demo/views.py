from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.core.models import Seat, User
from campaigns.seating.views.home import host

from .samples import add_samples


@require_POST
def add(request: HttpRequest) -> HttpResponse:
    """The button on an empty home page. A second tap finds it empty no longer."""
    with transaction.atomic():
        user = User.objects.select_for_update().get(pk=host(request).pk)
        if not Seat.held_by(user.pk).exists():
            add_samples(user)
    return redirect("home")
