"""None of these is `Tracked`, so no address reaches an undo snapshot."""

from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import F, Q

from campaigns.core.models import InRoom, Room, Seat, Submission
from campaigns.core.visibility import AudienceField

from .kinds import KINDS

LONGEST_TITLE, LONGEST_TEXT = 120, 600
# Undoing the command that told takes a notice back, and undoing one that withdrew restores it.
STANDING = Q(told_by__undone=False) & (Q(withdrawn_by=None) | Q(withdrawn_by__undone=True))


class Notice(InRoom):
    """One reader's copy. The copy for the Discord channel has no seat."""

    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    audience = AudienceField()
    kind = models.CharField(max_length=40)
    about = models.CharField(max_length=100)
    title = models.CharField(max_length=LONGEST_TITLE)
    text = models.CharField(max_length=LONGEST_TEXT, blank=True)
    path = models.CharField(max_length=200)
    at = models.DateTimeField()
    told_by = models.ForeignKey(Submission, models.CASCADE, related_name="+")
    withdrawn_by = models.ForeignKey(Submission, models.CASCADE, null=True, related_name="+")
    in_app = models.BooleanField(default=False)
    read = models.BooleanField(default=False)
    outgoing = models.BooleanField(default=False)
    carrier = models.CharField(max_length=100, blank=True)  # The key of the job that sends it.

    seen_by = "audience"

    class Meta(InRoom.Meta):
        ordering = ["pk"]
        indexes = [
            models.Index(fields=["room", "kind", "about"], name="notices_about"),
            models.Index(fields=["seat"], condition=Q(read=False), name="notices_unread"),
        ]

    def __str__(self) -> str:
        return self.title

    @classmethod
    def visible_to(cls, seat: Seat) -> models.QuerySet[Self]:
        return super().visible_to(seat).filter(STANDING, seat__key=seat.key)

    @property
    def heading(self) -> tuple[object, ...]:
        """Neighbours that share it are shown as one."""
        return self.title, self.path, self.read, self.at.date()

    @property
    def icon(self) -> str:
        return KINDS[self.kind].icon if self.kind in KINDS else "bell"


class Preferences(models.Model):
    """What the holder of a seat wants to hear. Whoever takes the seat over starts afresh."""

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # Kinds are listed when off, so that a new one starts on.
    off_in_app = models.JSONField(default=list)
    off_by_email = models.JSONField(default=list)
    email = models.EmailField(blank=True)
    confirmed = models.BooleanField(default=False)
    # In the links that confirm and unsubscribe. Each new address gets another.
    token = models.CharField(max_length=43, null=True, blank=True, unique=True)

    class Meta:
        verbose_name_plural = "preferences"
        constraints = [
            models.CheckConstraint(
                condition=Q(confirmed=False) | ~Q(email=""), name="only_addresses_are_confirmed"
            )
        ]

    def __str__(self) -> str:
        return f"{self.seat}'s notifications"

    @classmethod
    def in_force(cls) -> models.QuerySet["Preferences"]:
        return cls.objects.filter(seat__user=F("user"), seat__archived=False)

    @classmethod
    def of(cls, seat: Seat) -> "Preferences":
        """Unsaved, if this person has chosen nothing yet."""
        stored = cls.objects.filter(seat=seat).first()
        if stored and stored.user_id == seat.user_id:
            return stored
        return cls(pk=stored.pk if stored else None, seat=seat, user=seat.user)


class Webhook(models.Model):
    """A room's Discord channel. The `url` is a credential: nothing shows it again."""

    room = models.OneToOneField(Room, models.CASCADE, related_name="+")
    url = models.CharField(max_length=400)
    off = models.JSONField(default=list)
    stopped = models.BooleanField(default=False)  # Discord no longer knows it.
    quiet_until = models.DateTimeField(null=True)  # By Discord's rate limit.
    posted_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return "the Discord webhook"
