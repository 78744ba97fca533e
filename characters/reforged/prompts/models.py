from django.core.exceptions import ValidationError
from django.db import models

from campaigns.core.models import Seat, Tracked

from .stock import STOCK


class Deck(Tracked):
    """One campaign's prompts for one occasion."""

    occasion = models.CharField(
        max_length=30, choices=[(key, stock.title) for key, stock in STOCK.items()]
    )
    text = models.TextField(
        "prompts", max_length=20_000, help_text="One on each line. Add, reword or delete freely."
    )

    topic = "prompts"

    class Meta(Tracked.Meta):
        verbose_name = "deck of prompts"
        verbose_name_plural = "decks of prompts"
        constraints = [models.UniqueConstraint(fields=["room", "occasion"], name="one_deck_each")]

    def __str__(self) -> str:
        return STOCK[self.occasion].title

    @property
    def lines(self) -> tuple[str, ...]:
        tidied = (" ".join(line.split()) for line in self.text.splitlines())
        return tuple(dict.fromkeys(filter(None, tidied)))

    def clean(self) -> None:
        longest = STOCK[self.occasion].longest
        for line in self.lines:
            if len(line) > longest:
                problem = f"“{line[:30]}…” has {len(line)} characters. The most is {longest}."
                raise ValidationError({"text": problem})


def decks(seat: Seat) -> dict[str, tuple[str, ...]]:
    return {deck.occasion: deck.lines for deck in Deck.visible_to(seat)}
