"""Making, finding and spending single-use links."""

import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from campaigns.core.models import Room, Seat, User
from campaigns.core.refusal import Refused

from .models import Link

LIFETIME = timedelta(days=14)
# Every start prints one, and the next is a command away.
OWNER_LIFETIME = timedelta(hours=1)


def owner() -> User:
    with transaction.atomic():
        if found := User.objects.filter(is_superuser=True).order_by("pk").first():
            return found
        return User.objects.create_superuser(f"owner-{secrets.token_hex(6)}")


def owner_link() -> str:
    owner()
    return _issue(Link.Grants.OWNER)


def hosting_link() -> str:
    return _issue(Link.Grants.HOSTING)


def seat_link(seat: Seat) -> str:
    """Only the newest link to a seat works."""
    withdraw(seat)
    return _issue(Link.Grants.SEAT, seat)


def withdraw(seat: Seat) -> None:
    Link.objects.filter(seat=seat, used_by=None).delete()


def withdraw_all(room: Room) -> None:
    Link.objects.filter(seat__room=room, used_by=None).delete()


def find(token: str) -> Link | None:
    links = Link.objects.select_related("seat__room__campaign").exclude(seat__archived=True)
    return links.filter(digest=_digest(token), expires_at__gt=timezone.now()).first()


def spend(link: Link, user: User) -> None:
    if not Link.objects.filter(pk=link.pk, used_by=None).update(used_by=user):
        raise Refused("This link has been used already.")


def _issue(grants: Link.Grants, seat: Seat | None = None) -> str:
    token, now = secrets.token_urlsafe(24), timezone.now()
    Link.objects.filter(expires_at__lte=now).delete()
    expires_at = now + (OWNER_LIFETIME if grants == Link.Grants.OWNER else LIFETIME)
    Link.objects.create(digest=_digest(token), grants=grants, seat=seat, expires_at=expires_at)
    return reverse("link", args=[token])


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
