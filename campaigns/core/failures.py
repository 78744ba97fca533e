"""What a GM can do about a job that gave up."""

from django.db.models import Q

from . import jobs, permissions
from .context import Context
from .forms import Ref, about
from .models import Event, Job
from .runner import command

FailureForm = about(failure=Ref(Event, Q(failed_job__isnull=False)))


@command("Retry what failed", FailureForm, permissions.gm, undoable=False)
def job_retry(ctx: Context, *, failure: Event) -> None:
    jobs.settle(ctx, Job.objects.get(failure=failure), again=True)


@command("Dismiss a failure", FailureForm, permissions.gm, undoable=False)
def job_dismiss(ctx: Context, *, failure: Event) -> None:
    jobs.settle(ctx, Job.objects.get(failure=failure), again=False)
