from django.db import transaction

from campaigns.core.models import User

from . import cards, reforged, rolldown
from .stage import Stage

BUILDERS = {"reforged": reforged.build, "rolldown": rolldown.build}


def add_samples(host: User) -> list[Stage]:
    """One campaign for each RPG, with `host` in the GM's seat."""
    with transaction.atomic():
        stages = [build(host) for build in BUILDERS.values()]
        cards.add_deck(stages[0])
    return stages
