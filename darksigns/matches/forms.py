"""Setting a match up, in a campaign or from the home page."""

from typing import Any

from django import forms

from campaigns.core.forms import Chips, CommandForm, Line, Pick
from darksigns.decks.models import DEFAULT_NAME, Deck
from darksigns.engine.state import MOST_SEATS

from .models import LEVELS


class RulesForm(forms.Form):
    template_name = "darksigns/setup.html"

    seats = Chips(choices=[(n, n) for n in (2, 3, 4)], coerce=int, initial=2)
    level = Chips(label="Bots", choices=LEVELS, initial="normal")
    short = forms.BooleanField(label="Short game: two stars win", required=False)
    keeper = forms.BooleanField(label="Be the Keeper In The Way", required=False)
    vigil = forms.BooleanField(label="A Keeper wins by lasting 15 nightmares", required=False)
    invite = forms.BooleanField(required=False)  # Which of its two buttons was pressed.

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        seats, deck = chosen.get("seats", MOST_SEATS), chosen.get("deck")
        if seats != MOST_SEATS and (chosen.get("keeper") or chosen.get("vigil")):
            raise forms.ValidationError("Only a match of four seats has a Keeper.")
        if deck and seats > deck.seats:
            raise forms.ValidationError(f"{deck} is a deck for {deck.seats} seats at most.")
        return chosen


class CampaignMatchForm(RulesForm, CommandForm):
    submit = ""

    deck = Pick(Deck, empty_label=DEFAULT_NAME, initial="")


class HomeMatchForm(RulesForm):
    name = Line("Your name", 40)
