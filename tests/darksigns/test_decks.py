from collections import Counter

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from darksigns.decks.models import Deck, spelled
from darksigns.engine import runes
from tests.table import client_for, refused

from .matches import Sitting

pytestmark = pytest.mark.once


def test_the_default_deck_is_sixty_and_says_that_it_is_ours(client):
    signs = Counter(map(runes.sign_of, runes.DEFAULT_DECK))
    assert (signs.total(), signs[runes.PLAIN], len(signs)) == (60, 37, 11)
    assert "not the publisher’s" in client.get(reverse("match-rules")).text


def test_a_deck_is_checked_in_the_admin_and_copied_into_each_match(table):
    admin, add = client_for(table.gm.user), reverse("admin:decks_deck_add")
    numbers = BeautifulSoup(admin.get(add).text, "lxml").select("[type=number]")
    sheet = {field["name"]: field["value"] for field in numbers}
    sheet |= {"room": table.room.pk, "name": "Thin", "seats": 4}
    thin = sheet | {f"plain_{power}": 0 for power in range(1, 9)}

    assert "4 seats need 40 runes, ten each. This deck has 23." in admin.post(add, thin).text
    assert "from 0 to 40" in admin.post(add, sheet | {"plain_1": -1}).text
    assert "at most 200" in admin.post(add, sheet | {f"plain_{n}": 40 for n in range(1, 6)}).text
    assert admin.post(add, thin | {"seats": 2}).status_code == 302

    deck = Deck.objects.get()
    with refused("Thin is a deck for 2 seats at most"):
        Sitting.start(table, table.sam, seats=3, deck=deck)
    sitting = Sitting.start(table, table.sam, deck=deck)
    admin.post(reverse("admin:decks_deck_change", args=[deck.pk]), sheet)
    assert sorted(Deck.objects.get().cards) == sorted(spelled())
    assert (sitting.match.deck_name, len(sitting.match.cards)) == ("Thin", 23)
