from django.db import models
from django.db.models import Q

from .history import Submission
from .rooms import Room


class Job(models.Model):
    """A due row: a command for a worker to run, once, at or after a time."""

    class Queue(models.TextChoices):
        PLAY = "play"
        SLOW = "slow"

    room = models.ForeignKey(Room, models.CASCADE, related_name="+")
    key = models.CharField(max_length=100)
    scheduled_by = models.ForeignKey(Submission, models.CASCADE, related_name="jobs")
    command = models.CharField(max_length=60)
    arguments = models.JSONField(default=dict)
    queue = models.CharField(max_length=10, choices=Queue, default=Queue.PLAY)
    # Claiming a job moves this forward by a lease, so one that a worker drops falls due again.
    due_at = models.DateTimeField()
    attempts = models.PositiveSmallIntegerField(default=0)
    finished_at = models.DateTimeField(null=True)
    error = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "key"], name="job_scheduled_once")]
        indexes = [models.Index(fields=["due_at"], condition=Q(finished_at=None), name="jobs_due")]

    def __str__(self) -> str:
        return self.key
