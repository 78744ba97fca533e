"""What holds for every registered table, whoever wrote it."""

import html
from dataclasses import replace
from io import BytesIO

import pytest
from bs4 import BeautifulSoup
from django.core.management import call_command

from characters.rolldown.compendium import shipping
from characters.rolldown.compendium.models import Archetype, Item, Place
from characters.rolldown.compendium.spreadsheets import files
from characters.rolldown.compendium.spreadsheets.columns import exported
from characters.rolldown.compendium.spreadsheets.plan import Plan
from characters.rolldown.compendium.tables import CHAPTERS, TABLES, entry
from tests.characters.rolldown.travellers import traveller
from tests.table import client_for, state

from .forms import as_sent

pytestmark = pytest.mark.once

SAMPLES = {
    "spells": "Magic Missile, Flame Gout, Chain Lightning, Shield, Teleport, Meteor Swarm, "
    "Mass Heal, Summoning Circle, Wall of Force, Fireball, Ice Storm, Counterspell",
    "vehicles-and-mounts": "Riding Horse, Warhorse, Wagon, Motorcycle, Fighter Jet",
    "faction-templates": "Iron Hawks, Velvet Guild, Kingdom of Aldrath, City Watch, City Militia",
    "sample-arcs": "Revenge, Redemption, Mastery, Mystery, Leadership",
    "recipes": "Leather armour repair, Longsword, Chainmail, Flaming sword",
    "hazards": "Exhaustion, Hunger, Thirst, Illness, Suffocating, Hypothermia, Heat Stroke, "
    "Poisoned, Irradiated",
    "skills": "Magic, Arcane, Divine, Primal, Psionic, Evocation, Abjuration, Illusion, Necromancy",
}


def names(key):
    return {each["name"] for each in (*TABLES[key].book, *TABLES[key].starter)}


@pytest.mark.thorough
def test_every_table_has_cards_that_open_their_forms_and_an_admin_that_saves_a_copy(table):
    traveller(table, table.sam)
    gm, sam = client_for(table.gm.user), client_for(table.sam.user)
    for key, each in TABLES.items():
        page = table.url("panel", "compendium")
        shown = BeautifulSoup(gm.get(page, {"table": key}).text, "lxml")
        assert {name.text for name in shown.select(".entry summary b")} == names(key)
        for link in {a.text: a["href"] for a in shown.select(".takes a[hx-get]")}.values():
            assert gm.get(link, HTTP_HX_REQUEST="true").status_code == 200, link
        entries = list(each.model.visible_to(table.gm))
        told = sam.get(page, {"table": key}).text
        assert all((entry.key in told) != entry.secret for entry in entries), key

        fullest = max(entries, key=lambda entry: len(list(entry.parts())))
        copied = gm.post(fullest.admin_url("copy", fullest.pk), {"campaign": table.room.key})
        form = as_sent(gm.get(copied.url))
        assert gm.post(copied.url, form | {"description": "Ours"}).status_code == 302, key
        ours = each.model.named(table.gm, fullest.name)
        assert (ours.room, ours.description) == (table.room, "Ours")
        assert [p.values() for p in ours.parts()] == [p.values() for p in fullest.parts()]
        assert fullest.name in html.unescape(gm.get(ours.admin_url(), {"q": "Ours"}).text)


def test_export_then_import_changes_nothing_and_rebuilds_every_table_from_nothing(table):
    def export():
        return {each.title: list(exported(each.model, table.gm)) for each in TABLES.values()}

    sheets = export()
    as_csv = files.read("all.csv", BytesIO(files.write_csv(sheets)))
    as_xlsx = files.read("all.xlsx", BytesIO(files.write_xlsx(sheets)))
    total = sum(len(names(key)) for key in TABLES)
    for text in (as_csv, as_xlsx):
        plan = Plan.of(table.gm, text, None)
        assert (plan.problems, plan.skipped, plan.changes, plan.unchanged) == ([], [], [], total)

    for each in TABLES.values():
        each.model.objects.update(archived=True)
    table.do(table.gm, "compendium_import", rows=as_xlsx)  # So all that ships is valid, too.

    assert export() == sheets


def test_the_checklist_is_met_by_what_ships_and_shows_the_gaps_without_the_starter_setting(table):
    """SET-1, SET-2, SET-3, SET-4, SET-5, SET-6, SET-7, SET-8, SET-9, SET-10, SET-11"""

    def lacking():
        page = BeautifulSoup(table.read(table.gm, "panel", "setting-checklist"), "lxml")
        assert [title.text for title in page.select("h2")] == list(CHAPTERS.values())
        return {
            line.select("a")[0].contents[0].strip(): line.select("a")[1]["href"]
            for line in page.select(".needs li")
            if "lacking" in line.text
        }

    assert lacking() == {}
    table.do(table.gm, "starter_setting_set", hidden="on")
    gaps = lacking()
    assert {"Weapons", "Ancestries", "Travel times", "Adventure hooks"} <= gaps.keys()
    assert "Tools and kits" not in gaps  # The rulebook's samples stay.

    gm = client_for(table.gm.user)
    gm.post(gaps["Weapons"], as_sent(gm.get(gaps["Weapons"])) | {"name": "Pike", "dice": "2 D6"})

    assert lacking().keys() == gaps.keys() - {"Weapons"}
    assert Item.named(table.sam, "pike").dice == "2d6"


@pytest.mark.parametrize("key", SAMPLES)
def test_the_rulebooks_samples_ship_apart_from_the_starter_setting(key):
    shipped = {each["name"].lower().removeprefix("the ") for each in TABLES[key].book}

    assert set(SAMPLES[key].lower().split(", ")) <= shipped


def test_the_wizard_has_the_rulebooks_stats(table):
    wizard = Archetype.named(table.gm, "Wizard")
    stats = (wizard.might, wizard.finesse, wizard.grit, wizard.intellect, wizard.wits)

    assert (*stats, wizard.presence) == ("2d4", "2d6", "1d4", "3d8", "3d8", "2d6")


def test_loading_again_reads_each_table_once_and_writes_nothing(db, django_assert_num_queries):
    with django_assert_num_queries(len(TABLES)):
        shipping.load()


def test_a_release_updates_what_it_shipped_and_leaves_copies_and_the_owners_edits(
    table, monkeypatch
):
    hulk, drop, pans = (Place.named(table.gm, name) for name in ("Hulk", "The Drop", "The Pans"))
    with table.arranging():
        ours = drop.own()
    Place.objects.filter(pk=pans.pk).update(description="The owner's", edition="")
    release = [
        entry("Hulk", "Rebuilt", routes=[{"to": "Reef", "days": 2}]),
        entry("The Drop", "Deeper"),
        entry("The Pans", "Whiter"),
        entry("Reef", "New"),
    ]
    monkeypatch.setitem(TABLES, "places", replace(TABLES["places"], starter=release))

    shipping.load()

    shown = {place.name: place for place in Place.visible_to(table.sam)}
    assert {name: place.description for name, place in shown.items()} == {
        "Hulk": "Rebuilt",
        "The Drop": ours.description,
        "The Pans": "The owner's",
        "Reef": "New",
    }
    assert shown["Hulk"] == hulk
    assert [(route.to, route.days) for route in hulk.routes.all()] == [("Reef", 2)]
    before = state()
    shipping.load()
    assert state() == before


def test_what_ships_is_back_after_a_flush(db):
    call_command("flush", interactive=False)

    assert set(Item.objects.values_list("name", flat=True)) == names("items")
