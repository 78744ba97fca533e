"""A house deck for Dark Signs, to show that a campaign can have its own."""

from campaigns.core.context import acting
from darksigns.decks.models import Deck, spelled
from darksigns.engine import runes

from .stage import Stage


def add_deck(stage: Stage) -> None:
    gentle = (runes.PLAIN, runes.OFFERING, runes.OMEN)
    cards = [card for card in runes.DEFAULT_DECK if runes.sign_of(card) in gentle]
    with acting(stage.gm, "demo"):
        Deck.objects.create(name="First lessons", cards=spelled(cards))
