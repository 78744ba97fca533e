from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client
from django.utils import timezone

from campaigns.schedule.models import Attendance, GameNight
from campaigns.seating.models import Invite
from tests.table import client_for, refused


@pytest.fixture
def plan(table):
    table.set(table.room.campaign, time_zone="America/New_York")
    client, url = client_for(table.gm.user), table.url("command", "night_plan")
    return lambda when: client.post(url, {"starts_at": when})


def test_a_night_is_planned_and_shown_in_the_campaigns_time_zone(table, plan):
    year = timezone.now().year + 1

    plan(f"{year}-07-04T19:30")

    assert table.find(GameNight).starts_at == datetime(year, 7, 4, 23, 30, tzinfo=UTC)
    assert "4 Jul, 19:30 EDT" in table.read(table.sam)


@pytest.mark.parametrize("when", ["2030-03-10T02:30", "2030-11-03T01:30"])
def test_a_time_that_daylight_saving_skips_or_repeats_is_explained(plan, when):
    assert "The clocks change then" in plan(when).text


def test_starting_takes_over_a_night_planned_for_about_now_and_no_other(table):
    for hours in (1, 48):
        table.do(table.gm, "night_plan", starts_at=timezone.now() + timedelta(hours=hours))

    table.do(table.gm, "night_start")

    assert [night.number for night in GameNight.objects.all()] == [1, None]
    with refused("End game night 1 first"):
        table.do(table.gm, "night_start")


def test_who_is_here_follows_the_gms_ticks_and_latecomers(table):
    table.do(table.gm, "night_start", here=[table.sam])
    night = table.find(GameNight)

    Client().post(table.find(Invite).path, {"name": "Zoë"})
    table.do(table.gm, "attendance_set", night=night, member=table.kit, here=True)
    table.do(table.gm, "attendance_set", night=night, member=table.sam, here=False)

    assert [each.seat.name for each in Attendance.objects.filter(here=True)] == ["Zoë", "Kit"]
