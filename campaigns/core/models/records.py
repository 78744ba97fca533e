from typing import Any

from django.db import models

from campaigns.core.visibility import AudienceField

from .base import Tracked


class Record(Tracked):
    """The kind, name and audience of anything that can be pointed at."""

    kind = models.CharField(max_length=40, editable=False)
    name = models.CharField(max_length=80)
    audience = AudienceField(editable=False)

    seen_by = "audience"

    def __str__(self) -> str:
        return self.name

    def save(self, **kwargs: Any) -> None:
        self.kind = self.kind or self._meta.label_lower
        super().save(**kwargs)


class Recorded(Record):
    """A model that owns one record, and has its fields as its own."""

    record = models.OneToOneField(
        Record, models.CASCADE, parent_link=True, related_name="as_%(class)s"
    )

    class Meta:
        abstract = True
