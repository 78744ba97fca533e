"""Nothing that a player or a spectator can fetch holds a secret."""

import html
import json
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client

from campaigns.core.context import acting
from campaigns.core.models import Role, Seat
from campaigns.core.runner import COMMANDS
from campaigns.core.screen import PANELS
from tests.table import client_for, new_user

from .crawler import crawl, room_models

pytestmark = pytest.mark.once


def hidden_keys(seat):
    """The key of every row that is not for this seat. Even that much would be a leak."""
    rows = (row for model in room_models() for row in model.objects.filter(room=seat.room))
    return [row.key for row in rows if not seat.viewer.sees(row.readers)]


def received(seat):
    """Everything linked from the table, and every panel and form asked for by name."""
    responses = dict(crawl(seat))
    client, home = client_for(seat.user), f"/t/{seat.room.key}/"
    guesses = [f"{home}{part}{name}/" for name in PANELS for part in ("", "panel/")]
    guesses += [f"{home}do/{name}/" for name in COMMANDS]
    responses |= {url: client.get(url, HTTP_HX_REQUEST="true") for url in [*guesses, "/"]}
    return {url: html.unescape(f"{got.headers}{got.text}") for url, got in responses.items()}


def spectator_at(stage):
    with acting(stage.gm, "test"):
        return Seat.objects.create(name="Screen", role=Role.SPECTATOR, user=new_user())


def test_no_secret_reaches_a_player_or_a_spectator(samples):
    for stage in samples:
        for seat in (*stage.players, spectator_at(stage)):
            secrets = [*stage.secrets, *hidden_keys(seat)]
            leaks = [
                (url, secret)
                for url, text in received(seat).items()
                for secret in secrets
                if secret in text
            ]
            assert not leaks, f"{seat} received secrets"


def test_the_same_crawl_finds_the_secrets_for_the_gm(samples):
    for stage in samples:
        everything = "".join(received(stage.gm).values())
        assert [secret for secret in stage.secrets if secret not in everything] == []


@pytest.mark.django_db
def test_the_demo_command_prints_working_links_and_the_secrets():
    call_command("demo", "--json", stdout=(printed := StringIO()))
    campaigns = json.loads(printed.getvalue())["campaigns"]

    assert [campaign["game"] for campaign in campaigns] == ["reforged", "rolldown"]
    for campaign in campaigns:
        gm, player = (
            html.unescape(Client().post(path, follow=True).text)
            for path in (campaign["gm"], campaign["players"][0])
        )
        assert campaign["name"] in player
        assert any(secret in gm for secret in campaign["secrets"])
        assert not any(secret in player for secret in campaign["secrets"])
