"""Who is behind a request, for views that run before there is a seat."""

from typing import Any

from django.contrib.auth import login
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from campaigns.core.models import Room, Seat, User
from campaigns.core.runner import run


def form_secret(request: HttpRequest, about: str = "") -> str:
    """The same for a double tap on one form in one browser, and unguessable from any other."""
    sent = f"{request.META.get('CSRF_COOKIE')} {request.POST.get('submission')} {about}"
    return salted_hmac("meanwhile.visitor", sent, algorithm="sha256").hexdigest()


def visitor(request: HttpRequest) -> User:
    """The signed-in user, or a guest to sign in. A double tap makes one guest, not two."""
    if isinstance(request.user, User):
        return request.user
    guest, _ = User.objects.get_or_create(
        username=f"guest-{form_secret(request)[:20]}",
        defaults={"password": make_password(None)},
    )
    return guest


def as_visitor(request: HttpRequest, room: Room, command: str, data: dict[str, Any]) -> None:
    """Run one of the world's commands for this person, and sign them in if it worked."""
    with transaction.atomic():
        user = visitor(request)
        token = request.POST.get("submission", "")
        run(command, Seat.world(room), {**data, "user": user.pk}, token=token)
        if not user.first_name and (seat := Seat.held_by(user.pk).first()):
            user.first_name = seat.name
            user.save(update_fields=["first_name"])
    sign_in(request, user)


def sign_in(request: HttpRequest, user: User) -> None:
    # Signing in changes the CSRF token, which would break this browser's other open tables.
    if request.user != user:
        login(request, user)
