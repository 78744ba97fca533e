"""What every table of the compendium is made of.

A row with no room is shared by every campaign on the server. A campaign changes one by copying it.
"""

import unicodedata
from collections.abc import Iterator
from typing import Any, ClassVar, Self

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator
from django.db import models
from django.db.models import Exists, F, Q
from django.urls import reverse

from campaigns.core import journal
from campaigns.core.models import Room, Seat, Tracked
from campaigns.core.models.base import TrackedQuerySet
from campaigns.core.refusal import Refused
from campaigns.core.visibility import EVERYONE, GM, Audience
from characters.rolldown import game
from characters.rolldown.sheet.rules import read_dice, written

TOPIC = "compendium"


def fold(name: str) -> str:
    """Names match whatever their case and spacing. SQLite's own folding knows only ASCII."""
    return unicodedata.normalize("NFC", " ".join(name.split()).casefold())


def dotted(*words: object) -> str:
    return " · ".join(str(word) for word in words if word)


def up_to(most: int) -> list[MaxValueValidator]:
    return [MaxValueValidator(most)]


class DiceField(models.CharField[str, str]):
    """One source of dice, typed and stored as `2d6`. `read_dice` gives its count and size."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{"max_length": 12, **kwargs})

    def clean(self, value: Any, model_instance: models.Model | None) -> str:
        text = super().clean(value, model_instance)
        try:
            return written(*read_dice(text)) if text else ""
        except Refused as refusal:
            raise ValidationError(str(refusal)) from refusal

    def formfield(self, **kwargs: Any) -> Any:
        field: Any = super().formfield(**kwargs)
        field.widget.attrs |= {"placeholder": "like 2d6", "class": "dice"}
        return field


class Hidden(Tracked):
    """A shared entry that one campaign does without, or the whole starter setting."""

    STARTER = "starter"

    entry = models.CharField(max_length=12)  # The entry's key, or STARTER.

    topic = TOPIC

    class Meta(Tracked.Meta):
        verbose_name, verbose_name_plural = "hidden entry", "hidden entries"
        constraints = [
            models.UniqueConstraint(
                fields=["room", "entry"], condition=Q(archived=False), name="hidden_once"
            )
        ]

    def __str__(self) -> str:
        return "the starter setting" if self.entry == self.STARTER else "a hidden entry"


class Content(Tracked):
    room = models.ForeignKey(  # type: ignore[assignment]
        Room, models.CASCADE, null=True, blank=True, related_name="+", verbose_name="campaign"
    )

    topic = TOPIC
    # Fields that hold another entry's name, each with its model's label. The admin suggests names.
    refers_to: ClassVar[dict[str, str]] = {}

    class Meta(Tracked.Meta):
        abstract = True

    def save(self, **kwargs: Any) -> None:
        if self.room_id is None and journal.current() is None:
            models.Model.save(self, **kwargs)  # There is no room to lock, and no log to undo from.
        elif self.is_shared and not self._state.adding:
            raise RuntimeError("A command cannot change shared content. Change `entry.own()`.")
        else:
            super().save(**kwargs)

    @property
    def is_shared(self) -> bool:
        return self.room_id is None

    @classmethod
    def columns(cls) -> list[models.Field[Any, Any]]:
        """The fields that a person fills in."""
        fields = cls._meta.concrete_fields
        return [each for each in fields if each.editable and not (each.is_relation or each.unique)]

    def values(self) -> dict[str, Any]:
        return {column.name: getattr(self, column.name) for column in self.columns()}


class Entry(Content):
    name = models.CharField(max_length=60)
    description = models.TextField(max_length=4000, blank=True)
    secret = models.BooleanField("kept from players", default=False)
    folded = models.CharField(max_length=180, editable=False)
    # On a campaign's copy: the key of the shared entry whose place it takes, even if renamed.
    replaces = models.CharField(max_length=12, blank=True, editable=False)
    # On a shipped entry: a digest of what was shipped. Empty once the owner has edited it.
    edition = models.CharField(max_length=16, blank=True, editable=False)
    starter = models.BooleanField("part of the starter setting", default=False, editable=False)

    # Fields, and inline rows by their related name, that a player's card leaves out.
    for_gm: ClassVar[tuple[str, ...]] = ()

    class Meta(Content.Meta):
        abstract = True
        ordering = ["folded"]
        constraints = [
            models.UniqueConstraint(
                fields=["room", "folded"],
                condition=Q(archived=False),
                name="%(app_label)s_%(class)s_names_differ",
                violation_error_message="This campaign has one of that name already.",
            ),
            models.UniqueConstraint(
                fields=["folded"],
                condition=Q(archived=False, room=None),
                name="%(app_label)s_%(class)s_shared_once",
                violation_error_message="There is a shared one of that name already.",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, **kwargs: Any) -> None:
        self.folded = fold(self.name)
        super().save(**kwargs)

    def validate_constraints(self, exclude: Any = None) -> None:
        self.folded = fold(self.name)
        super().validate_constraints(exclude)

    @classmethod
    def visible_to(cls, seat: Seat) -> models.QuerySet[Self]:
        """The campaign's own, and the shared ones that it has neither replaced nor hidden."""
        live: models.QuerySet[Any] = cls._default_manager.filter(archived=False)
        if seat.room.game != game.KEY:
            return live.none()
        own = live.filter(room=seat.room_id)
        hidden = Hidden.objects.filter(room=seat.room_id, archived=False)
        set_aside = (
            Q(key__in=own.values("replaces"))
            | Q(folded__in=own.values("folded"))
            | Q(key__in=hidden.values("entry"))
            | Q(Exists(hidden.filter(entry=Hidden.STARTER)), starter=True)
        )
        rows = live.filter(Q(room=seat.room_id) | Q(~set_aside, room=None))
        return rows if seat.viewer.sees(GM) else rows.filter(secret=False)

    @classmethod
    def set_aside(cls, seat: Seat) -> models.QuerySet[Self]:
        """For a GM to bring back: what they have put away, and the shared ones that they hid."""
        hidden = Q(room=None, archived=False, key__in=Hidden.visible_to(seat).values("entry"))
        put_away = Q(room=seat.room_id, archived=True)
        rows: models.QuerySet[Any] = cls._default_manager.filter(hidden | put_away)
        return rows if seat.viewer.sees(GM) else rows.none()

    @classmethod
    def may_be_shown(cls) -> bool:
        return cls._meta.get_field("secret").editable

    @classmethod
    def named(cls, seat: Seat, name: str) -> Self | None:
        """Entries refer to each other by name, so that a campaign's copy is the one found."""
        return cls.visible_to(seat).filter(folded=fold(name)).first()

    @classmethod
    def in_force(cls, seat: Seat) -> Self | None:
        """Where only one can hold: the newest that players see, and the campaign's own first."""
        shown = cls.visible_to(seat).filter(secret=False)
        return shown.order_by(F("room").asc(nulls_last=True), "-pk").first()

    @classmethod
    def admin_url(cls, page: str = "changelist", *args: object) -> str:
        return reverse(f"admin:{cls._meta.app_label}_{cls._meta.model_name}_{page}", args=args)

    @property
    def readers(self) -> Audience:
        return GM if self.secret else EVERYONE

    @property
    def summary(self) -> str:
        """A few words to go beside the name in a list."""
        return ""

    @classmethod
    def part_models(cls) -> dict[str, type["Part"]]:
        """Each kind of inline row, by its related name."""
        links = ((link.name, link.related_model) for link in cls._meta.related_objects)
        return {name: model for name, model in links if issubclass(model, Part)}

    def parts(self) -> Iterator["Part"]:
        for name in self.part_models():
            yield from getattr(self, name).all()

    def copy(self, **changes: Any) -> Self:
        """In a command: a new entry of the campaign's, with the same inline rows."""
        twin = type(self)(**self.values() | changes)
        twin.save()
        for part in self.parts():
            part.under(twin, **part.values()).save()
        return twin

    def own(self) -> Self:
        """In a command: this entry if it is the campaign's, or else a copy to take its place."""
        return self.copy(replaces=self.key) if self.is_shared else self


class SecretEntry(Entry):
    """An entry that players do not see until the GM shows it."""

    secret = models.BooleanField("kept from players", default=True)

    class Meta(Entry.Meta):
        abstract = True


class Current(models.Manager[Any]):
    def get_queryset(self) -> models.QuerySet[Any]:
        return TrackedQuerySet(self.model, using=self._db).filter(archived=False)


class Part(Content):
    """An inline row. Give it a foreign key called `entry`, with a related name."""

    entry: Any
    # The admin's `fieldsets`, for a part with too many columns to fit one line of a table.
    fieldsets: ClassVar[list[Any]] = []

    objects: ClassVar[Any] = Current()  # So that `entry.tiers.all()` leaves out removed rows.

    class Meta(Content.Meta):
        abstract = True

    def __str__(self) -> str:
        return f"{self.entry} ({self._meta.verbose_name})"

    def save(self, **kwargs: Any) -> None:
        if self.entry.is_shared and journal.current():
            raise RuntimeError("A command cannot change shared content. Change `entry.own()`.")
        self.room_id = self.entry.room_id
        super().save(**kwargs)

    @classmethod
    def under(cls, entry: Entry, **fields: Any) -> Self:
        """An unsaved row of that entry's."""
        return cls(**{"entry": entry, **fields})

    @classmethod
    def visible_to(cls, seat: Seat) -> models.QuerySet[Self]:
        owner: Any = cls._meta.get_field("entry").related_model
        return cls._default_manager.filter(entry__in=owner.visible_to(seat))

    @property
    def readers(self) -> Audience:
        audience: Audience = self.entry.readers
        return audience
