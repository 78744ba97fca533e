from dataclasses import dataclass

from django.db import models

from campaigns.core.models import Recorded, Seat
from characters.reforged.loops import rules
from characters.reforged.loops.models import Loop


class Group(Recorded):
    """The characters as one. It holds the Group Loop, and the Traces that anyone may use."""

    part_payment = models.BooleanField("paying in part", default=False)  # D7

    topic = "party"


def group_loop(seat: Seat) -> Loop:
    return Loop.visible_to(seat).select_related("holder").get(kind=Loop.Kind.GROUP)


@dataclass(frozen=True)
class Readiness:
    """What the next point of Resonance would bring, and what still stands in its way (GRP-7)."""

    group: Loop
    loops: list[Loop]

    @property
    def dice(self) -> list[tuple[str, int]]:
        return [(f"{loop.holder}'s {loop}", loop.dice) for loop in self.loops]

    @property
    def lagging(self) -> list[str]:
        return rules.lagging(self.group.dice, self.dice)

    @property
    def next(self) -> int:
        return self.group.dice + 1

    @property
    def is_possible(self) -> bool:
        return self.next <= rules.TRACK

    @property
    def max_veil(self) -> int:
        return rules.max_veil(self.next)

    @property
    def cap(self) -> int:
        return rules.cap(self.next)
