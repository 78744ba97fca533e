import shutil
import ssl
import subprocess
import time
from contextlib import suppress
from datetime import timedelta
from http.client import HTTPException
from socketserver import BaseRequestHandler

import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django.utils import timezone

from campaigns.core import jobs
from campaigns.core.models import Event, Job, Submission
from campaigns.core.visibility import GM
from campaigns.notify import discord, outbound
from tests.table import Table

from .mocks import Discord, serving

pytestmark = pytest.mark.once

PATH = "/api/webhooks/1/s3cret-token"


@pytest.fixture
def server(settings):
    settings.PRIVATE_WEBHOOKS = True
    with serving(Discord) as server:
        server.url = f"http://127.0.0.1:{server.port}{PATH}"
        yield server


@pytest.fixture
def channel(clock, table, server):
    table.do(table.gm, "webhook_set", url=f"{server.url}?thread_id=7", posts=["night-changed"])
    table.work()
    assert server.received.pop()[1]["embeds"][0]["title"] == "Connected"
    return server


def errors():
    return list(Job.objects.exclude(error="").values_list("error", flat=True))


def test_only_public_addresses_are_public():
    public = "8.8.8.8 162.159.135.232 2606:4700::1111 ::ffff:8.8.8.8 64:ff9b::808:808"
    others = """127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 224.0.0.1
        255.255.255.255 192.0.2.1 ::1 :: fe80::1 fc00::1 fec0::1 ff0e::1 2001:db8::1 ::10.0.0.1
        ::ffff:127.0.0.1 64:ff9b::a00:1 2002:c0a8:101::1 2001::1"""

    assert all(map(outbound.is_public, public.split()))
    assert not list(filter(outbound.is_public, others.split()))


@pytest.mark.parametrize(
    ("start", "problem"),
    [
        ("https://10.0.0.1", "not on the public internet"),
        ("https://[::1]", "not on the public internet"),
        ("https://LOCALHOST", "not on the public internet"),
        ("http://discord.com", "must begin with https"),
        ("https://me@discord.com", "not a webhook's address"),
        ("https://discord.com:99999", "not a webhook's address"),
        ("ftp://discord.com", "not a webhook's address"),
    ],
)
def test_the_form_refuses_what_it_can_tell_is_wrong(start, problem):
    discord.validate_address(f"https://discord.com{PATH}")
    with pytest.raises(ValidationError, match=problem):
        discord.validate_address(start + PATH)


def test_markdown_stays_text():
    typed = "@everyone [a](b) **c** <@1>\n- d\n1. e\n# well-known, 19:30"
    escaped = r"\@everyone \[a\](b) \*\*c\*\* \<\@1\>|\- d|1\. e|\# well-known, 19:30"

    assert discord.escape(typed) == escaped.replace("|", "\n")


def test_public_news_is_posted_together_within_discords_limits(
    table, channel, say, deliver, caplog
):
    say("One")
    say("Two")
    say("A secret", GM)
    deliver()

    ((path, body),) = channel.received
    assert path == f"{PATH}?thread_id=7&wait=true"
    assert body["allowed_mentions"] == {"parse": []}
    assert [(each["title"], each["description"]) for each in body["embeds"]] == [
        ("News", "One\n\nTwo")
    ]

    for number in range(9):
        say("*" * 500, key=str(number))
    deliver()
    texts = [each["description"] for _, body in channel.received[1:] for each in body["embeds"]]
    assert max(map(len, texts)) <= 4096
    assert "".join(texts).count("*") == 9 * 500

    stored = [model.objects.values() for model in (Event, Submission, Job)]
    page = table.read(table.gm, "page", "notifications")
    form = table.read(table.gm, "command", "webhook_set")
    assert "s3cret" not in f"{[*map(list, stored)]}{page}{form}{caplog.text}"


def test_a_rate_limit_is_waited_out_and_trouble_is_tried_five_times(table, channel, say, deliver):
    channel.answers += [(429, {}, {"retry_after": 150.5})]
    say("One")
    deliver()
    waited = Job.objects.get(finished_at=None).due_at - timezone.now()
    assert timedelta(seconds=150) < waited < timedelta(seconds=151)
    say("Two")
    deliver()
    assert len(channel.received) == 1
    deliver(minutes=2)
    assert len(channel.received) == 3

    channel.answers += [(502, {}, {})] * 9
    say("Three")
    for _ in range(8):
        deliver(minutes=90)
    assert (len(channel.received), errors()) == (3 + 5, ["Discord answered 502."])

    channel.answers.clear()
    table.do(table.gm, "job_retry", failure=Event.objects.get(kind="JobFailed"))
    table.work()
    assert (channel.received[-1][1]["embeds"][0]["description"], errors()) == ("Three", [])


@pytest.mark.parametrize("status", [401, 404])
def test_a_webhook_that_is_gone_is_never_called_again(table, channel, say, deliver, status):
    channel.answers += [(status, {}, {})]
    for text in "One", "Two":
        say(text)
        deliver()

    assert len(channel.received) == 1
    assert "Stopped" in table.read(table.gm, "page", "notifications")


def test_no_redirect_is_followed_and_the_address_is_checked_on_connecting(
    channel, say, deliver, settings
):
    channel.answers += [(307, {"Location": channel.url}, {})]
    say("One")
    deliver()
    settings.PRIVATE_WEBHOOKS = False
    say("Two")
    deliver()

    assert len(channel.received) == 1
    assert sorted(errors()) == ["Discord answered 307.", outbound.NOT_PUBLIC]


def test_an_answer_that_trickles_in_is_cut_off(monkeypatch):
    sent = []

    class Trickle(BaseRequestHandler):
        def handle(self):
            with suppress(OSError):
                for _ in range(500):
                    sent.append(self.request.send(b"H"))
                    time.sleep(0.01)

    monkeypatch.setattr(outbound, "TIMEOUT", 0.2)
    with serving(Trickle) as server, pytest.raises((OSError, HTTPException)):
        outbound.post(f"http://127.0.0.1:{server.port}/", b"", {}, allow_private=True)

    assert len(sent) < 500


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
def test_https_needs_a_trusted_certificate_for_the_name_asked_for(tmp_path, monkeypatch, settings):
    settings.PRIVATE_WEBHOOKS, pem, names = True, tmp_path / "mock.pem", []
    make = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=mock"
    more = ["-addext", "subjectAltName=DNS:localhost", "-keyout", pem, "-out", tmp_path / "ca.pem"]
    subprocess.run([*make.split(), *more], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "ca.pem", pem)
    tls.sni_callback = lambda _socket, name, _context: names.append(name)

    with serving(Discord, tls) as server:
        url = f"https://localhost:{server.port}{PATH}"
        with pytest.raises(jobs.NotYet, match="certificate"):
            discord._request(url, {"to": "an unknown issuer"})
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
        with pytest.raises(jobs.NotYet, match="certificate"):
            discord._request(url.replace("localhost", "127.0.0.1"), {"to": "another name"})
        assert discord._request(url, {"to": "the channel"}).status == 200

    assert server.received == [(f"{PATH}?wait=true", {"to": "the channel"})]
    assert names[-1] == "localhost"


@pytest.mark.django_db(transaction=True)
def test_nothing_is_locked_during_a_call(server, monkeypatch):
    table, post, in_transaction = Table("rolldown"), outbound.post, []

    def watched(*args, **kwargs):
        in_transaction.append(connection.in_atomic_block)
        return post(*args, **kwargs)

    monkeypatch.setattr(outbound, "post", watched)
    table.do(table.gm, "webhook_set", url=server.url)
    jobs.perform(jobs.due().get().pk)

    assert (in_transaction, len(server.received)) == ([False], 1)
