from django.db import transaction

from campaigns.core.models import User

from . import cards, reforged, rolldown
from .stage import Stage


def add_samples(host: User) -> list[Stage]:
    """One campaign for each RPG, with `host` in the GM's seat."""
    with transaction.atomic():
        stages = [reforged.build(host), rolldown.build(host)]
        cards.add_deck(stages[0])
    return stages
