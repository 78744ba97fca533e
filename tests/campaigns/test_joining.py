"""Invites, claims and single-use links."""

from datetime import timedelta
from io import StringIO

import pytest
from bs4 import BeautifulSoup
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from campaigns.core.models import Role, Seat, User
from campaigns.seating import links
from campaigns.seating.models import Claim, Invite, Link
from tests.table import Table, client_for, fresh, refused


@pytest.fixture
def invite(table):
    return table.find(Invite).path


def can_see(client, table):
    return client.get(table.url()).status_code == 200


def test_one_invite_seats_everyone_with_only_a_name(table, invite):
    for name in ("Zoë", "  夜の   街 "):
        phone = Client()
        assert phone.post(invite, {"name": name, "submission": name}).url == table.url()
        assert can_see(phone, table)

    assert [seat.name for seat in Seat.visible_to(table.gm)][-2:] == ["Zoë", "夜の 街"]


def test_a_double_tap_makes_one_seat_and_signs_in_whichever_answer_is_kept(table, invite):
    first, second = Client(), Client()
    first.get(invite)
    second.cookies.load({"csrftoken": first.cookies["csrftoken"].value})

    for tap in (first, second):
        tap.post(invite, {"name": "Zoë", "submission": "one"})

    assert Seat.objects.filter(name="Zoë").count() == 1
    assert can_see(first, table)
    assert can_see(second, table)


def test_a_name_in_use_points_to_the_way_back_and_leaves_no_account_behind(invite):
    users = User.objects.count()

    response = Client().post(invite, {"name": "sam"})

    assert "ask for your seat" in response.text
    assert 'value="sam"' in response.text
    assert User.objects.count() == users


def test_a_revoked_or_altered_invite_is_dead(table, invite):
    assert Client().get(invite[:-3] + "xx/").status_code == 404
    table.do(table.gm, "invite_revoke", invite=table.find(Invite))

    assert Client().post(invite, {"name": "Zoë"}).status_code == 404


def test_a_spectators_invite_gives_a_seat_that_only_watches(table):
    table.do(table.gm, "invite_make", role=Role.SPECTATOR)
    screen = Client()
    screen.post(table.find(Invite, role=Role.SPECTATOR).path, {"name": "TV"})

    assert can_see(screen, table)
    assert screen.post(table.url("command", "dice_roll"), {"text": "d6"}).status_code == 404


def test_a_lost_seat_comes_back_only_when_the_gm_agrees(table, invite):
    old_phone, new_phone = client_for(table.sam.user), Client()

    waiting = new_phone.post(invite, {"member": table.sam.key}, follow=True)
    claim = table.find(Claim)
    assert claim.code in waiting.text
    assert claim.code in table.read(table.gm)
    assert not can_see(new_phone, table)

    table.do(table.gm, "claim_approve", claim=claim)
    assert can_see(new_phone, table)
    assert not can_see(old_phone, table)


def test_a_refused_claim_gives_nothing(table, invite):
    phone = Client()
    phone.post(invite, {"member": table.sam.key})

    table.do(table.gm, "claim_decline", claim=table.find(Claim))

    assert "You do not have the seat of Sam" in phone.get(invite).text
    assert not can_see(phone, table)


def test_the_gms_seat_cannot_be_asked_for_or_handed_out_by_a_co_gm(table, invite):
    assert Client().post(invite, {"member": table.gm.key}).status_code == 422
    with refused("Only the GM can"):
        table.do(table.add("Helper", Role.CO_GM), "seat_link_make", member=table.gm)


def test_a_player_can_rename_themselves_and_nothing_more(table):
    table.do(table.sam, "seat_edit", member=table.sam, name="Samira", role=Role.CO_GM)
    assert (fresh(table.sam).name, fresh(table.sam).role) == ("Samira", Role.PLAYER)

    with refused("Only the GM can"):
        table.do(table.sam, "seat_edit", member=table.kit, name="Fool")
    with refused("KIT is at this table already"):
        table.do(table.sam, "seat_edit", member=table.sam, name="KIT")


def test_a_seat_link_shows_one_button_and_only_its_post_spends_it(table):
    path, phone = links.seat_link(table.sam), Client()

    for _ in range(2):
        page = BeautifulSoup(phone.get(path).text, "html.parser")
    assert len(page.select("button")) == 1
    assert not can_see(phone, table)

    phone.post(path)
    assert can_see(phone, table)
    assert Client().get(path).status_code == 404
    assert "used already" in Client().post(path).text


def test_a_seat_link_moves_one_seat_and_not_its_holders_account(table):
    other = Table("reforged")
    other.set(other.sam, user=table.sam.user)
    former, phone = client_for(table.sam.user), Client()

    phone.post(links.seat_link(table.sam))

    assert (can_see(phone, table), can_see(phone, other)) == (True, False)
    assert (can_see(former, table), can_see(former, other)) == (False, True)


def test_one_person_sits_in_many_campaigns_but_once_in_each(table):
    other, phone = Table("reforged", "Second"), client_for(table.sam.user)
    kits = links.seat_link(table.kit)

    phone.post(other.find(Invite).path, {"name": "Samantha"})

    assert all(name in phone.get("/").text for name in ("Test campaign", "Second"))
    assert "already sits at the table as Sam" in phone.post(kits).text
    assert Client().post(kits).status_code == 302


def test_links_are_stored_hashed_expire_and_are_replaced_by_newer_ones(table):
    older, newer = links.seat_link(table.sam), links.seat_link(table.sam)

    assert newer.split("/")[2] not in str(list(Link.objects.values()))
    assert [Client().get(path).status_code for path in (older, newer)] == [404, 200]
    Link.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert Client().get(newer).status_code == 404


@pytest.mark.django_db
def test_every_owner_link_signs_in_the_same_owner():
    first, second = Client(), Client()

    first.post(links.owner_link())
    second.post(links.owner_link())

    assert get_user(first) == get_user(second) == User.objects.get(is_superuser=True)


def test_a_co_gm_who_steps_down_keeps_no_way_in(table):
    helper = table.add("Helper", Role.CO_GM)
    kept = table.do(helper, "seat_link_make", member=table.sam)["path"]

    table.do(table.gm, "seat_remove", member=helper)

    assert Client().post(kept).status_code == 404


def test_the_server_gives_a_lost_gm_seat_back(table):
    call_command("link", campaign="test CAMPAIGN", stdout=(printed := StringIO()))
    laptop = Client()

    laptop.post(printed.getvalue().strip())

    assert fresh(table.gm).user == get_user(laptop)
    with pytest.raises(CommandError, match=table.room.key):
        call_command("link", campaign="No such thing")


@pytest.mark.parametrize("name", ["\u200b", "ÉMILE", "E\u0301mile"])
def test_a_name_must_show_and_differ_from_the_others(table, invite, name):
    table.add("Émile")

    assert Client().post(invite, {"name": name}).status_code == 422
