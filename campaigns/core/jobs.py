"""Due rows. The database knows what is owed; the broker only makes it prompt."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from celery import current_app
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from .context import Context, acting
from .facts import JobFailed, JobSettled
from .models import Job, Seat
from .refusal import Refused
from .runner import COMMANDS, Rejected, run
from .visibility import GM

logger = logging.getLogger(__name__)

LEASES = {Job.Queue.PLAY: timedelta(minutes=1), Job.Queue.SLOW: timedelta(minutes=15)}
MAX_ATTEMPTS = 5
SWEEP_BATCH = 500

Errand = Callable[[Job], None]
ERRANDS: dict[str, tuple[str, Errand]] = {}


class NotYet(Exception):
    """An errand may work later. Without a `wait`, each pause is longer than the last."""

    def __init__(self, reason: str, wait: timedelta | None = None) -> None:
        super().__init__(reason)
        self.wait = wait


def errand(title: str) -> Callable[[Errand], Errand]:
    """Register work that must not hold a room's lock, such as a network call.

    It is scheduled by name, like a command, but runs in no transaction, so a crash may repeat it.
    It gives up by raising `Refused`, and never stands in the way of undo.
    """

    def register(function: Errand) -> Errand:
        if ERRANDS.setdefault(function.__name__, (title, function))[1] is not function:
            raise TypeError(f"Two errands are called {function.__name__}.")
        return function

    return register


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
    """Claim a job and run it. Delivered twice, or after a crash, a command has one effect."""
    job = due().filter(pk=job_id).select_related("room").first()
    if job is None or not _claim(job):
        return
    if job.attempts > MAX_ATTEMPTS:
        _give_up(job, "It failed several times; the server's log has the details.")
        return
    row = Job.objects.filter(pk=job_id)
    try:
        if job.command in ERRANDS:
            ERRANDS[job.command][1](job)
            row.update(finished_at=timezone.now())
            return
        # Together, so that a page refreshed by the command finds the job finished.
        with transaction.atomic():
            run(job.command, Seat.world(job.room), job.arguments, token=f"job {job.key}")
            row.update(finished_at=timezone.now())
    except (Rejected, Refused) as refusal:
        _give_up(job, str(refusal))
    except NotYet as delay:
        if job.attempts == MAX_ATTEMPTS:
            _give_up(job, str(delay))
        else:
            pause = timedelta(minutes=4 ** (job.attempts - 1))
            row.update(due_at=timezone.now() + (delay.wait or pause))
    except Exception:
        # The lease runs out, and the sweep brings it back.
        logger.exception("Job %s failed", job.pk)


def _claim(job: Job) -> bool:
    job.attempts += 1
    claimed = (
        due()
        .filter(pk=job.pk)
        .update(
            due_at=timezone.now() + LEASES[Job.Queue(job.queue)],
            attempts=F("attempts") + 1,
            scheduled_by=None if job.command in ERRANDS else F("scheduled_by"),
        )
    )
    return bool(claimed)


def title_of(job: Job) -> str:
    if job.command in ERRANDS:
        return ERRANDS[job.command][0]
    return COMMANDS[job.command].title if job.command in COMMANDS else job.command


def _give_up(job: Job, reason: str) -> None:
    with acting(Seat.world(job.room), "job_give_up") as ctx:
        ctx.announce(JobFailed(title_of(job), reason, job.pk, job.command), GM)
        Job.objects.filter(pk=job.pk).update(
            finished_at=ctx.now, error=reason, failure=ctx.events[0]
        )


def settle(ctx: Context, job: Job, *, again: bool) -> None:
    """Take a failure off the GM's screen. Until it is tried `again`, its line offers a retry."""
    job.error = ""
    if again:
        job.attempts, job.due_at, job.finished_at, job.failure = 0, ctx.now, None, None
        transaction.on_commit(partial(enqueue, job), robust=True)
    job.save()
    ctx.announce(JobSettled(title_of(job), job.pk, again), GM)
