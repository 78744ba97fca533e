from django.db import models

from campaigns.core.models import Tracked
from campaigns.core.visibility import AudienceField


class SavedRoll(Tracked):
    """A button in one seat's dice box."""

    name = models.CharField(max_length=30)
    notation = models.CharField(max_length=500)
    audience = AudienceField(editable=False)

    seen_by = "audience"
    topic = "saved-rolls"

    def __str__(self) -> str:
        return self.name
