"""Due rows. The database knows what is owed; the broker only makes it prompt."""

import logging
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from celery import current_app
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from .context import Context, acting
from .facts import JobFailed
from .models import Job, Seat
from .runner import COMMANDS, Rejected, run
from .visibility import GM

logger = logging.getLogger(__name__)

LEASES = {Job.Queue.PLAY: timedelta(minutes=1), Job.Queue.SLOW: timedelta(minutes=15)}
MAX_ATTEMPTS = 5
SWEEP_BATCH = 500


def schedule(
    ctx: Context,
    command: str,
    arguments: dict[str, Any] | None = None,
    *,
    key: str,
    due_at: datetime | None = None,
    queue: Job.Queue = Job.Queue.PLAY,
) -> None:
    """Owe the room one run of `command`. A `key` that has been used before adds nothing."""
    job, created = Job.objects.get_or_create(
        room=ctx.room,
        key=key,
        defaults={
            "scheduled_by": ctx.submission,
            "command": command,
            "arguments": arguments or {},
            "queue": queue,
            "due_at": due_at or ctx.now,
        },
    )
    if created and job.due_at <= ctx.now:
        transaction.on_commit(partial(enqueue, job), robust=True)


def enqueue(job: Job) -> None:
    current_app.send_task("campaigns.core.tasks.job_run", [job.pk], queue=job.queue)


def due() -> QuerySet[Job]:
    return Job.objects.filter(finished_at=None, due_at__lte=timezone.now()).order_by("due_at")


def sweep() -> None:
    """Send what has fallen due, what the broker lost and what a dead worker dropped."""
    for job in due()[:SWEEP_BATCH]:
        enqueue(job)


def perform(job_id: int) -> None:
    """Claim a job and run it. Delivered twice, or after a crash, it still has one effect."""
    job = due().filter(pk=job_id).select_related("room").first()
    if job is None:
        return
    lease_ends = timezone.now() + LEASES[Job.Queue(job.queue)]
    if not due().filter(pk=job_id).update(due_at=lease_ends, attempts=F("attempts") + 1):
        return
    if job.attempts >= MAX_ATTEMPTS:
        _give_up(job, "It failed several times; the server's log has the details.")
        return
    try:
        # Together, so that a page refreshed by the command finds the job finished.
        with transaction.atomic():
            run(job.command, Seat.world(job.room), job.arguments, token=f"job {job.key}")
            Job.objects.filter(pk=job_id).update(finished_at=timezone.now())
    except Rejected as rejection:
        _give_up(job, str(rejection))
    except Exception:
        # The lease runs out, and the sweep brings it back.
        logger.exception("Job %s failed", job.pk)


def _give_up(job: Job, reason: str) -> None:
    with acting(Seat.world(job.room), "job_give_up") as ctx:
        Job.objects.filter(pk=job.pk).update(finished_at=ctx.now, error=reason)
        ctx.announce(JobFailed(COMMANDS[job.command].title, reason), GM)
