from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.core.models import Campaign, Seat, User
from campaigns.seating.views.home import host

from .samples import add_samples


@require_POST
def add(request: HttpRequest) -> HttpResponse:
    """The home page's button. A second tap finds the samples there already."""
    with transaction.atomic():
        user = User.objects.select_for_update().get(pk=host(request).pk)
        campaigns = Campaign.objects.filter(room__in=Seat.held_by(user.pk).values("room"))
        if campaigns.filter(is_sample=True, shelved=False).exists():
            messages.info(request, "You have the samples. Shelve them to get a fresh pair.")
        else:
            add_samples(user)
    return redirect("home")
