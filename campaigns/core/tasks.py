from celery import shared_task

from . import jobs


@shared_task
def sweep() -> None:
    jobs.sweep()


@shared_task
def job_run(job_id: int) -> None:
    jobs.perform(job_id)
