from django.db import models

from campaigns.core.models import Record, Tracked
from characters.reforged.loops.models import Loop


class Trace(Tracked):
    """A phrase that recalls a scene. On a Loop it is a Hook or an Edge, a Call or a Bond."""

    holder = models.ForeignKey(Record, models.CASCADE, related_name="traces")
    loop = models.ForeignKey(Loop, models.CASCADE, null=True, blank=True, related_name="traces")
    phrase = models.CharField(max_length=80)
    positive = models.BooleanField()
    permanent = models.BooleanField(default=False)

    seen_by = "holder__audience"
    topic = "party"

    def __str__(self) -> str:
        return f"“{self.phrase}”"

    @property
    def role(self) -> str:
        if self.loop is None:
            return "Positive" if self.positive else "Negative"
        if self.loop.kind == Loop.Kind.GROUP:
            return "Bond" if self.positive else "Call"
        return "Edge" if self.positive else "Hook"
