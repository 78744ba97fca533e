"""A deck is edited as one sheet of numbers: how many of each rune, and at what power."""

from collections import Counter
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from campaigns.core.admin import ContentAdmin, ContentForm
from campaigns.core.forms import Number
from darksigns.engine import runes

from .faces import PRINTED
from .models import Deck, spelled

PLAIN_POWERS = range(1, 13)
MOST_COPIES = 40
USUAL_POWERS = {sign: power for sign, power, _ in runes.DEFAULT_LIST}
POWER_HELP = {runes.AWAKENING: "Above 0, leading with it takes a star outright."}


def _numbers() -> dict[str, forms.Field]:
    fields: dict[str, forms.Field] = {
        f"plain_{power}": Number(f"Power {power}", 0, MOST_COPIES) for power in PLAIN_POWERS
    }
    for sign, (name, _, text) in PRINTED.items():
        fields[f"copies_{sign}"] = Number(name, 0, MOST_COPIES, help_text=text)
        if sign not in runes.FIXED_POWERS:
            fields[f"power_{sign}"] = Number(
                "at power", 0, runes.MOST_POWER, help_text=POWER_HELP.get(sign, "")
            )
    return fields


NUMBERS = _numbers()


class NumbersForm(ContentForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial.update(dict.fromkeys(NUMBERS, 0))
        self.initial.update({f"power_{sign}": power for sign, power in USUAL_POWERS.items()})
        for card, copies in Counter(map(runes.read, self.instance.cards)).items():
            sign, power = runes.sign_of(card), runes.power_of(card)
            if sign == runes.PLAIN:
                self.initial[f"plain_{power}"] = copies
            else:
                self.initial.update({f"copies_{sign}": copies, f"power_{sign}": power})

    def clean(self) -> None:
        if self.errors:
            return
        typed, deck = self.cleaned_data, []
        for power in PLAIN_POWERS:
            deck += [runes.rune(runes.PLAIN, power)] * typed[f"plain_{power}"]
        for sign in PRINTED:
            power = typed.get(f"power_{sign}", USUAL_POWERS[sign])
            deck += [runes.rune(sign, power)] * typed[f"copies_{sign}"]
        self.instance.cards = spelled(deck)


@admin.register(Deck)
class DeckAdmin(ContentAdmin):
    can_add = True
    form = type("DeckForm", (NumbersForm,), dict(NUMBERS))
    list_display = ["name", "size", "seats", "campaign"]

    @admin.display(description="runes")
    def size(self, deck: Deck) -> int:
        return len(deck.cards)

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        about = (
            "A new deck starts as Meanwhile’s own list of sixty, which is not the publisher’s. "
            "Matches that have begun keep the deck that they began with."
        )
        strange = [
            [name for name in (f"copies_{sign}", f"power_{sign}") if name in NUMBERS]
            for sign in PRINTED
        ]
        return [
            (None, {"fields": [*([] if obj else ["room"]), "name", "seats"], "description": about}),
            ("Copies of each plain rune", {"fields": [f"plain_{n}" for n in PLAIN_POWERS]}),
            ("Copies of each Strange Word", {"fields": strange}),
        ]
