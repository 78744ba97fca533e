from dataclasses import replace
from functools import cached_property

import msgspec
from django.db import models

from campaigns.core.models import Seat, Tracked
from campaigns.core.visibility import AudienceField

from . import rules
from .procedures import EFFECTS, PROCEDURES, Procedure


class Draft(Tracked):
    """What the world would do. Archived when it is discarded or worked out again."""

    title = models.CharField(max_length=80)
    seed = models.CharField(max_length=40)
    drafted_at = models.DateTimeField()
    accepted = models.BooleanField(default=False)

    topic = "drafts"

    def __str__(self) -> str:
        return f"the draft “{self.title}”"

    @property
    def procedure(self) -> Procedure:
        return PROCEDURES[self.room.game]

    @property
    def headlines(self) -> list["DraftItem"]:
        return [row for row in self.items.all() if not row.item.routine]

    @property
    def routine(self) -> list["DraftItem"]:
        return [row for row in self.items.all() if row.item.routine]

    def propose(self) -> list[rules.Item]:
        """This draft's dice, played on the world as it stands."""
        world = self.procedure.freeze(Seat.world(self.room))
        return self.procedure.play(world, rules.seeded(self.seed))

    def overtaken(self) -> list[str]:
        if self.accepted:
            return []
        return rules.overtaken([row.item for row in self.items.all()], self.propose())


class DraftItem(Tracked):
    draft = models.ForeignKey(Draft, models.CASCADE, related_name="items")
    data = models.JSONField()

    topic = "drafts"

    def __str__(self) -> str:
        return self.item.subject

    @cached_property
    def item(self) -> rules.Item:
        effects = (msgspec.convert(e, EFFECTS[e["type"]][0]) for e in self.data["effects"])
        rest = msgspec.convert({**self.data, "effects": ()}, rules.Item)
        return replace(rest, effects=tuple(effects))


class Portent(Tracked):
    """The players' side of an accepted item. It holds no truth, so revealing it is safe."""

    item = models.OneToOneField(DraftItem, models.CASCADE, related_name="portent")
    heading = models.CharField(max_length=80)
    text = models.CharField(max_length=500)
    audience = AudienceField(editable=False)

    seen_by = "audience"
    topic = "portents"

    def __str__(self) -> str:
        return "a portent"
