"""Who is behind a request, for views that run before there is a seat."""

from django.contrib.auth.hashers import make_password
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from campaigns.core.models import User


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
