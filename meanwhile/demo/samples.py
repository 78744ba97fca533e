from django.db import transaction

from campaigns.core.models import User

from . import reforged, rolldown
from .stage import Stage


def add_samples(host: User) -> list[Stage]:
    """One campaign for each RPG, with `host` in the GM's seat."""
    with transaction.atomic():
        return [reforged.build(host), rolldown.build(host)]
