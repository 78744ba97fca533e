from django.db import models

from campaigns.core.models import Tracked
from characters.rolldown.sheet.models import Actor


class Arc(Tracked):
    actor = models.ForeignKey(Actor, models.CASCADE, related_name="arcs")
    title = models.CharField(max_length=80)

    seen_by = "actor__audience"
    topic = "arcs"

    def __str__(self) -> str:
        return self.title


class ArcStep(Tracked):
    """An arc's steps are taken in the order that they were written."""

    arc = models.ForeignKey(Arc, models.CASCADE, related_name="steps")
    text = models.CharField("step", max_length=80)
    done = models.BooleanField(default=False)

    seen_by = "arc__actor__audience"
    topic = "arcs"

    def __str__(self) -> str:
        return self.text
