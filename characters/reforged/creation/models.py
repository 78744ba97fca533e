from django.db import models
from django.db.models import Q

from campaigns.core.models import Seat, Tracked
from campaigns.core.visibility import EVERYONE

from . import rules


class Interview(Tracked):
    """The first scenes, half played (LOOP-4). It outlives a locked phone or a closed tab."""

    # With no owner it is the Group's, and anyone at the table may answer.
    owner = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    answers = models.JSONField(default=dict)
    step = models.PositiveSmallIntegerField(default=0)

    seen_by = EVERYONE
    topic = "creation"

    class Meta(Tracked.Meta):
        verbose_name = "conversation"
        constraints = [
            models.UniqueConstraint(
                fields=["owner"], condition=Q(archived=False), name="one_interview_each"
            ),
            models.UniqueConstraint(
                fields=["room"],
                condition=Q(archived=False, owner=None),
                name="one_group_interview",
            ),
        ]

    def __str__(self) -> str:
        return "a character's first scenes" if self.owner_id else "the Group's first scene"

    @classmethod
    def open_to(cls, seat: Seat) -> models.QuerySet["Interview"]:
        return cls.visible_to(seat).filter(Q(owner=seat.pk) | Q(owner=None))

    @property
    def questions(self) -> tuple[rules.Question, ...]:
        return rules.CHARACTER if self.owner_id else rules.GROUP

    @property
    def question(self) -> rules.Question:
        return self.questions[self.step].put_to(self.answers.get("name", ""))
