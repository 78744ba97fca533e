from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.core import jobs
from campaigns.core.models import Job
from factions.briefing.models import Draft


def owe(table, arguments=None, **options):
    with table.arranging() as ctx:
        jobs.schedule(ctx, "draft_make", arguments or {"title": "Turn"}, key="turn", **options)
    return Job.objects.get()


def let_the_lease_run_out():
    Job.objects.update(due_at=timezone.now())


@pytest.fixture
def broken(monkeypatch):
    monkeypatch.setattr(Draft, "propose", lambda *_: 1 / 0)
    return monkeypatch


def test_work_due_now_is_sent_on_commit_and_a_key_is_owed_once(
    table, enqueued, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        job = owe(table)
        owe(table)
        assert enqueued == []

    assert enqueued == [job]


def test_later_work_waits_for_the_sweep_that_finds_it_due(table, enqueued):
    job = owe(table, due_at=timezone.now() + timedelta(hours=1))
    jobs.sweep()
    jobs.perform(job.pk)
    assert (enqueued, Draft.objects.count()) == ([], 0)

    let_the_lease_run_out()
    jobs.sweep()

    assert enqueued == [job]


def test_a_job_delivered_twice_runs_once(table):
    job = owe(table)

    jobs.perform(job.pk)
    jobs.perform(job.pk)

    assert Draft.objects.count() == 1


def test_a_worker_that_dies_after_committing_is_not_repeated(table):
    jobs.perform(owe(table).pk)
    Job.objects.update(finished_at=None)
    let_the_lease_run_out()

    table.work()

    assert Draft.objects.count() == 1
    assert Job.objects.get().finished_at


def test_a_failed_job_leaves_nothing_and_is_tried_again_after_its_lease(table, broken):
    jobs.perform(owe(table).pk)
    assert (Draft.objects.count(), jobs.due().count()) == (0, 0)

    broken.undo()
    let_the_lease_run_out()
    table.work()

    assert Draft.objects.count() == 1


def test_a_job_that_keeps_failing_is_given_up_and_the_gm_is_told(table, broken):
    owe(table)

    for _ in range(jobs.MAX_ATTEMPTS + 1):
        let_the_lease_run_out()
        table.work()

    assert Job.objects.get().finished_at
    assert "could not finish" in table.lines(table.gm)[-1]
    assert "could not finish" not in table.lines(table.sam)[-1]


def test_a_job_that_its_command_rejects_is_not_tried_again(table):
    jobs.perform(owe(table, {"title": ""}).pk)

    assert Job.objects.get().error == "Title: This field is required."
