import ifaddr
import pytest
from django.test import Client

from campaigns.core.models import Campaign
from campaigns.seating import addresses, links
from tests.table import client_for

NEW = {"name": "Ours", "game": "reforged", "gm_name": "Jo", "time_zone": "Asia/Tokyo"}


@pytest.fixture
def owner(db):
    client = Client()
    client.post(links.owner_link())
    return client


def test_only_the_owner_and_those_invited_create_campaigns(owner, table):
    friend = Client()
    for uninvited in (friend, client_for(table.gm.user)):
        assert uninvited.post("/new/", NEW).status_code == 403
        assert uninvited.post("/demo/").status_code == 403

    friend.post(owner.post("/account/invite-host/").context["path"])

    assert "Ours" in friend.post("/new/", NEW, follow=True).text
    assert friend.post("/account/invite-host/").status_code == 403


@pytest.mark.thorough
def test_a_double_tap_makes_one_campaign_and_one_set_of_samples(owner):
    owner.post("/demo/")
    owner.post("/demo/")
    assert Campaign.objects.count() == 2

    owner.get("/new/")
    first, second = (owner.post("/new/", NEW | {"submission": "tap"}) for _ in range(2))
    assert first.url == second.url
    assert Campaign.objects.count() == 3


def test_a_player_adds_a_password_and_signs_in_elsewhere(table):
    phone, laptop = client_for(table.sam.user), Client()

    phone.post("/account/", {"username": "Sam", "chosen": "lantern oil 9"})
    laptop.post("/sign-in/", {"username": "SAM", "password": "lantern oil 9"})

    assert [each.get(table.url()).status_code for each in (phone, laptop)] == [200, 200]
    change = {"username": "sam", "chosen": "another one 7", "current": "a guess"}
    assert "not your current password" in laptop.post("/account/", change).text


def adapters(monkeypatch, **named):
    found = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in named.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


def test_the_invite_offers_the_home_network_and_never_localhost(table, monkeypatch):
    adapters(monkeypatch, lo="127.0.0.1", docker0="172.17.0.1", en0="192.168.1.20")

    page = client_for(table.gm.user).get(table.url("page", "invite"), HTTP_HOST="localhost:8000")

    assert 'value="http://192.168.1.20:8000/join/' in page.text
    assert "localhost" not in page.text
    assert addresses.lan_addresses() == ["192.168.1.20", "172.17.0.1"]


def test_the_invite_says_so_when_no_phone_could_connect(table, monkeypatch):
    adapters(monkeypatch, lo="127.0.0.1", en0="169.254.3.4")

    page = client_for(table.gm.user).get(table.url("page", "invite"), HTTP_HOST="127.0.0.1:8000")

    assert "This computer is on no network" in page.text


def test_a_public_address_wins(table, settings):
    settings.PUBLIC_URL = "https://table.example"

    assert "https://table.example/join/" in table.read(table.gm, "page", "invite")
