from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q

from campaigns.core.models import Tracked
from campaigns.core.visibility import EVERYONE
from darksigns.engine import runes

DEFAULT_NAME = "Meanwhile’s own sixty"


def spelled(deck: list[runes.Rune] | tuple[runes.Rune, ...] = runes.DEFAULT_DECK) -> list[str]:
    return [runes.spell(card) for card in deck]


class Deck(Tracked):
    """A campaign's own list of runes. A match takes a copy, so editing one rewrites no match."""

    name = models.CharField(max_length=60)
    seats = models.PositiveSmallIntegerField(
        "most seats",
        choices=[(seats, str(seats)) for seats in (2, 3, 4)],
        default=4,
        help_text="The deck must hold ten runes for each.",
    )
    cards = models.JSONField(default=spelled, editable=False)

    seen_by = EVERYONE
    topic = "decks"

    class Meta(Tracked.Meta):
        verbose_name = "Dark Signs deck"
        constraints = [
            models.CheckConstraint(condition=Q(seats__range=(2, 4)), name="deck_seats_in_range")
        ]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        try:
            runes.check_deck([runes.read(card) for card in self.cards], self.seats)
        except ValueError as error:
            raise ValidationError(str(error)) from error
