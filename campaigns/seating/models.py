from django.conf import settings
from django.core import signing
from django.db import models
from django.db.models import Q
from django.urls import reverse

from campaigns.core.models import Role, Seat, Tracked

INVITED_ROLES = [(role.value, role.label) for role in (Role.PLAYER, Role.SPECTATOR)]


def _signer() -> signing.Signer:
    return signing.Signer(salt="meanwhile.invite", sep=".")


class Invite(Tracked):
    """Reusable. Its link is signed, not stored, so it can be shown again. Archiving revokes it."""

    role = models.CharField(max_length=10, choices=INVITED_ROLES)

    topic = "invites"

    class Meta(Tracked.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["room", "role"], condition=Q(archived=False), name="one_invite_per_role"
            )
        ]

    def __str__(self) -> str:
        return f"the invite for {self.role}s"

    @classmethod
    def from_token(cls, token: str) -> "Invite | None":
        try:
            room, key = _signer().unsign(token).split("-")
        except signing.BadSignature:
            return None
        invites = cls.objects.select_related("room__campaign")
        return invites.filter(room__key=room, key=key, archived=False).first()

    @property
    def path(self) -> str:
        return reverse("join", args=[_signer().sign(f"{self.room.key}-{self.key}")])


class Claim(Tracked):
    """Someone with an invite says that a seat is theirs. Archived once a GM has answered."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="claims")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    topic = "claims"

    class Meta(Tracked.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["room", "user"], condition=Q(archived=False), name="one_claim_each"
            )
        ]

    def __str__(self) -> str:
        return f"a request for the seat of {self.seat}"

    @property
    def code(self) -> str:
        """Shown on both screens, so that a GM can tell two claimants apart."""
        return self.key[:4].upper()


class Link(models.Model):
    """Single-use, and stored only as a hash."""

    class Grants(models.TextChoices):
        OWNER = "owner"  # Signs in as the server's owner.
        HOSTING = "hosting"  # Lets whoever opens it create campaigns.
        SEAT = "seat"  # Moves a seat to whoever opens it.

    digest = models.CharField(max_length=64, unique=True)
    grants = models.CharField(max_length=10, choices=Grants)
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="links")
    expires_at = models.DateTimeField()
    used_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(grants="seat", seat__isnull=False)
                | (~Q(grants="seat") & Q(seat__isnull=True)),
                name="seat_links_have_seats",
            )
        ]

    def __str__(self) -> str:
        return f"{self.grants} link"
