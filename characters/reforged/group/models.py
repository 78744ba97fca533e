from django.db import models

from campaigns.core.models import Recorded, Seat
from characters.reforged.loops.models import Loop


class Group(Recorded):
    """The characters as one. It holds the Group Loop, and the Traces that anyone may use."""

    part_payment = models.BooleanField("paying in part", default=False)  # D7

    topic = "party"


def group_loop(seat: Seat) -> Loop:
    return Loop.visible_to(seat).select_related("holder").get(kind=Loop.Kind.GROUP)
