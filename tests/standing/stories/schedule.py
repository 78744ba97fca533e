"""Planning the weeks ahead, and choosing how to hear of them."""

from datetime import timedelta

from django.test import override_settings
from django.utils import timezone

from campaigns.core import jobs
from campaigns.core.context import acting
from campaigns.core.models import Event, Job
from campaigns.schedule.models import GameNight, Series

GAME = "rolldown"
FEATURES = [
    "campaigns.notify",
    "campaigns.core.failures",
    "campaigns.schedule.days",
    "campaigns.schedule.feed",
    "campaigns.schedule.planning",
    "factions.cadence",
]


def play(stage):
    gm, player, soon = stage.gm, stage.players[0], timezone.now() + timedelta(days=3)
    stage.do(gm, "cadence_set", after_night=True, delay=12, every_days=28, weekday=6, at="18:00")
    stage.do(gm, "calendar_advance", days=1)
    stage.do(gm, "calendar_correct", day=40)

    stage.do(gm, "night_plan", starts_at=soon, weeks=1)
    night = GameNight.upcoming(gm).filter(series__isnull=False).first()
    stage.do(player, "night_reply", night=night, answer="yes")
    stage.do(gm, "night_move", night=night, starts_at=soon + timedelta(hours=1))
    stage.do(gm, "night_cancel", night=night)
    stage.amend("series_move", "series", stage.find(Series), at="23:45")
    stage.do(gm, "series_stop", series=stage.find(Series))
    stage.do(player, "feed_open")
    stage.do(player, "feed_revoke")

    # The jobs that these leave are never run, so nothing is sent.
    stage.do(player, "notices_read")
    stage.do(player, "notices_choose", in_app=["portent"])
    with override_settings(EMAIL_HOST="127.0.0.1", PUBLIC_URL="https://table.example"):
        stage.do(gm, "email_set", email=stage.secret("the-gm@example.org"))
    stage.do(gm, "email_remove")
    token = stage.secret("a-webhook-token")
    stage.do(gm, "webhook_set", url=f"https://discord.invalid/api/webhooks/1/{token}")

    for settle in "job_retry", "job_dismiss":
        with acting(gm, "story") as ctx:
            jobs.schedule(ctx, "night_remind", key=settle)  # It names no night, and so fails.
        jobs.perform(Job.objects.get(key=settle).pk)
        stage.do(gm, settle, failure=Event.objects.get(failed_job__key=settle))
    stage.do(gm, "draft_ask")
