import re

import pytest
from django.test import Client

from campaigns.core.models import Job
from campaigns.core.visibility import GM
from campaigns.notify.models import Notice
from tests.table import client_for, fresh, occupy, refused

from .mocks import Mail, serving

pytestmark = pytest.mark.once

ORIGIN = "https://table.example"


@pytest.fixture
def smtp(settings):
    with serving(Mail) as server:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        settings.EMAIL_USE_TLS, settings.PUBLIC_URL = False, ORIGIN
        yield server


@pytest.fixture
def subscribe(clock, table, smtp):
    def subscribe(seat):
        table.do(seat, "email_set", email=f"{seat}@example.org")
        table.work()
        Client().post(link_in(smtp.received.pop().get_content()))

    return subscribe


def link_in(text):
    return re.search(rf"{ORIGIN}(/email/[\w/-]+)", text)[1]


def test_an_address_is_confirmed_first_and_can_unsubscribe(clock, table, smtp, say, deliver):
    table.do(table.sam, "email_set", email="sam@example.org")
    say("Too soon")
    deliver()
    (request,) = smtp.received
    assert "Too soon" not in request.get_content()
    confirm, visitor = link_in(request.get_content()), Client(enforce_csrf_checks=True)
    assert "Confirm my address" in visitor.get(confirm).text
    assert "Not confirmed" in table.read(table.sam, "page", "notifications")

    visitor.post(confirm)
    say("Ash & <b>oak</b>", title="Two\r\nBcc: lines =?utf-8?q?x?=")
    say("And more")
    say("A secret", GM)
    deliver()

    _, letter = smtp.received
    assert letter["Subject"] == "[Test campaign] Two Bcc: lines = ?utf-8?q?x?=, and more"
    assert (letter["To"], letter["Bcc"]) == ("sam@example.org", None)
    assert re.search("Ash & <b>oak</b>.*And more", letter.get_content(), re.DOTALL)
    assert "secret" not in letter.get_content()

    say("Too late")
    assert "Unsubscribed" in visitor.post(link_in(letter["List-Unsubscribe"])).text
    visitor.post(confirm)
    deliver()
    assert len(smtp.received) == 2


def test_an_address_belongs_to_a_person_and_not_to_their_seat(table, smtp, subscribe, say, deliver):
    subscribe(table.sam)
    gm = client_for(table.gm.user)
    gm.post(table.url("view-as"), {"seat": table.sam.key})
    assert gm.get(table.url("page", "notifications")).status_code == 404
    assert gm.get(table.url("command", "email_set")).status_code == 404
    say("Before")

    successor = occupy(fresh(table.sam))
    say("After")
    deliver()

    assert smtp.received == []
    assert "example.org" not in table.read(successor, "page", "notifications")


def test_what_is_undone_muted_or_stale_is_not_sent(table, smtp, subscribe, say, deliver):
    subscribe(table.sam)
    table.do(table.gm, "night_plan", starts_at="2030-01-08 10:00")
    table.undo()
    deliver()
    say("While the laptop was shut")
    deliver(minutes=3 * 24 * 60)
    say("Muted since")
    table.do(table.sam, "notices_choose", by_email=["portent"])
    deliver()
    assert smtp.received == []

    table.do(table.sam, "notices_choose", by_email=["night-changed"])
    table.do(table.gm, "night_plan", starts_at="2030-01-20 19:00")
    deliver()
    assert "Sunday 20 January, 19:00 UTC" in smtp.received[0].get_content()
    table.undo()  # A letter that has gone is no reason to refuse.


def test_a_busy_server_is_tried_again_and_a_refusal_is_not(table, smtp, subscribe, say, deliver):
    subscribe(table.sam)
    subscribe(table.gm)
    smtp.answers += ["451 later"]
    say("First")
    deliver()
    deliver()
    assert len(smtp.received) == 1

    smtp.answers += ["550 Sam@example.org is unknown"]
    say("Second")
    deliver()
    deliver()

    assert (
        Job.objects.exclude(error="").get().error == "The mail server answered 550 for Sam's email."
    )
    assert len(smtp.received) == 1  # The GM hears of it in the app alone.
    assert Notice.visible_to(table.gm).get().kind == "failure"
    assert set(Job.objects.values_list("queue", flat=True)) == {"slow"}


def test_nobody_can_flood_an_address_or_use_a_server_without_mail(table, smtp, settings):
    for _ in range(5):
        table.do(table.sam, "email_set", email="sam@example.org")
    with refused("5 links a day"):
        table.do(table.sam, "email_set", email="sam@example.org")
    settings.EMAIL_HOST = ""
    with refused("not set up"):
        table.do(table.kit, "email_set", email="kit@example.org")
