import pytest
from django.contrib.messages import get_messages

from campaigns.core.models import User
from characters.rolldown.compendium import shipping
from characters.rolldown.compendium.models import Hook, Item, Place, Route
from tests.table import Table, client_for, fresh, refused, state

from .forms import as_sent

pytestmark = pytest.mark.once


def page(entry, name="change"):
    return entry.admin_url(name, entry.pk)


def act(table, action, *entries, campaign=None):
    data = {"action": action, "_selected_action": [each.pk for each in entries], "index": 0}
    data["campaign"] = (campaign or table).room.key
    response = client_for(table.gm.user).post(entries[0].admin_url(), data)
    return " ".join(map(str, get_messages(response.wsgi_request)))


def ends(table):
    return {route.to for route in Route.visible_to(table.gm)}


def test_a_gm_reaches_nothing_of_another_campaigns(table):
    other = Table("rolldown", "Elsewhere")
    with other.arranging():
        theirs = Place.objects.create(name="Zanzibar")
        road = theirs.routes.create(to="Zembla", days=3)
    with table.arranging():
        mine = Place.named(table.gm, "Hulk").own()
    gm, before = client_for(table.gm.user), state()

    answers = [
        gm.get(Place.admin_url()),
        gm.get(Place.admin_url(), {"campaign": other.room.key}),
        gm.get(Place.admin_url(), {"room__key": other.room.key}),
        gm.get(Place.admin_url("add"), {"room": other.room.pk}),
        gm.get(page(mine)),
        *(gm.get(page(theirs, name)) for name in ("change", "history", "delete")),
        gm.get(
            "/admin/autocomplete/",
            {"app_label": "compendium", "model_name": "route", "field_name": "entry", "term": "Z"},
        ),
        gm.post(page(theirs), {"name": "Mine"}),
        *(gm.post(page(theirs, "copy"), {"campaign": t.room.key}) for t in (table, other)),
        *(
            gm.post(
                Item.admin_url("add"),
                {
                    "room": room,
                    "name": "X",
                    "kind": "service",
                    "sold_in": 1,
                    "rations": 0,
                    "water": 0,
                },
            )
            for room in (other.room.pk, "")
        ),
    ]
    assert "Choose one of your" in act(table, "put_away", mine, campaign=other)
    assert state() == before
    assert "0 entries" in act(table, "duplicate", theirs)
    answers.append(gm.post(page(mine), as_sent(answers[4]) | {"routes-0-id": road.pk}))

    assert not [a for a in answers if "Zanzibar" in a.text or "Elsewhere" in a.text]
    assert [answer.status_code for answer in answers[5:7]] == [302, 302]
    assert Place.objects.filter(name__startswith="Zanzibar").count() == 1
    assert (fresh(road).to, fresh(road).entry) == ("Zembla", theirs)


def test_a_gm_copies_what_is_shared_and_only_the_owner_changes_it(table):
    other, hulk, gm = Table("rolldown"), Place.named(table.gm, "Hulk"), client_for(table.gm.user)
    assert "Edit a copy for Test campaign" in gm.get(page(hulk)).text
    assert gm.post(page(hulk), {"name": "Mine"}).status_code == 403

    taps = [gm.post(page(hulk, "copy"), {"campaign": table.room.key}).url for _ in range(2)]
    edits = {"name": "Keel", "routes-0-DELETE": "on", "routes-1-days": "9"}
    gm.post(taps[0], as_sent(gm.get(taps[1])) | edits)

    renaming = table.last_event()
    keel = Place.named(table.sam, "Keel")
    assert [route.days for route in keel.routes.all()] == [9, 5, 6]
    assert (Place.named(table.sam, "Hulk"), Place.named(other.sam, "Hulk")) == (None, hulk)
    assert (ends(table) & {"Hulk", "Keel"}, ends(other) & {"Hulk", "Keel"}) == ({"Keel"}, {"Hulk"})
    table.do(table.gm, "entry_put_away", table="places", entry=keel)
    assert ends(table) == ends(other)
    table.undo()
    table.undo(event=renaming)
    assert ends(table) == ends(other)
    assert [route.days for route in Place.named(table.sam, "Hulk").routes.all()] == [4, 2, 5, 6]

    User.objects.filter(pk=other.gm.user_id).update(is_superuser=True)
    owner = client_for(other.gm.user)
    owner.post(page(hulk), as_sent(owner.get(page(hulk))) | {"routes-0-days": "7", "name": "Wreck"})
    owner.post(url := Place.admin_url("add"), as_sent(owner.get(url)) | {"room": "", "name": "Ys"})
    shipping.load()
    assert (hulk.routes.first().days, fresh(hulk).edition) == (7, "")
    assert ends(other) & {"Hulk", "Wreck"} == {"Wreck"}
    assert Place.named(table.sam, "Ys").is_shared


def test_the_admin_explains_bad_dice_and_a_name_that_is_taken(table):
    gm, url = client_for(table.gm.user), Item.admin_url("add")
    form = as_sent(gm.get(url)) | {"name": "Épée"}

    assert "There is no d7 here" in gm.post(url, form | {"dice": "2d7"}).text
    assert gm.post(url, form | {"dice": "d8"}).status_code == 302
    assert "one of that name already" in gm.post(url, form | {"name": "éPÉE", "dice": "d4"}).text
    assert "Épée" in gm.get(Item.admin_url(), {"kind__exact": "gear", "source": "own"}).text
    assert "Épée" not in gm.get(Item.admin_url(), {"kind__exact": "tool"}).text


def test_actions_duplicate_keep_and_hide_all_or_nothing(table):
    gaff, sling = Item.named(table.gm, "Gaff"), Item.named(table.gm, "Sling")
    act(table, "duplicate", gaff)
    twin = Item.named(table.sam, "Gaff 2")
    assert (twin.dice, twin.room) == ("1d6", table.room)

    before = state()
    assert "Nothing was changed" in act(table, "adopt", gaff, twin)
    assert "never see the hooks" in act(table, "show", Hook.visible_to(table.gm)[0])
    assert state() == before

    act(table, "keep", gaff)
    act(table, "put_away", sling, twin)
    assert not {"Gaff", "Gaff 2", "Sling"} & {item.name for item in Item.visible_to(table.sam)}
    assert "Gaff" not in table.read(table.sam, "panel", "compendium", q="hook pole")
    assert "Gaff" in table.read(table.gm, "panel", "compendium", q="hook pole")

    table.do(table.gm, "entry_restore", table="items", entry=sling)
    assert Item.named(table.sam, "Sling") == sling
    with table.arranging():
        Item.objects.create(name="gaff 2", dice="1d4")
    with refused("one of that name already"):
        table.do(table.gm, "entry_restore", table="items", entry=twin)
