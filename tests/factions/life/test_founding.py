from importlib import import_module

import pytest
from django.apps import apps

from campaigns.core.runner import COMMANDS
from characters.rolldown.sheet.commands import give
from characters.rolldown.sheet.models import Actor
from characters.rolldown.sheet.rules import Kind
from factions.founding.building import establish
from factions.founding.models import FactionTemplate
from factions.founding.rules import Blueprint, Chief
from factions.founding.shipped import samples
from factions.roster.models import Faction
from factions.turns.models import Leader
from tests.table import Table, refused

pytestmark = [pytest.mark.once, pytest.mark.django_db]


def test_the_samples_find_each_other_in_any_order():
    """SET-8, FAC-3, FAC-11."""
    table, library = Table("rolldown"), {plan.name: plan for plan in samples.SAMPLES}
    with table.arranging() as ctx:
        for plan in (*samples.BOOK, *samples.PARTIAL):
            establish(ctx, plan, library.get)

    guild = table.find(Faction, name="The Velvet Guild")
    assert [str(leader) for leader in guild.leaders.all()] == [
        "Shadowmaster Vex",
        "The Fence Network",
    ]
    assert guild.leaders.last().branch.holdings.count() == 3
    assert guild.ties.get(rival=True).other.name == "The City Watch"
    assert guild.actor.arcs.first().step.text == "Bribe the Harbor Master"


def test_a_template_brings_an_editable_arc_and_a_rival(table):
    """SET-8, FAC-2."""
    template = FactionTemplate.named(table.gm, "The Velvet Guild")
    form = COMMANDS["faction_found"].form(seat=table.gm, initial={"template": template.key})
    typed = {each.name: each.value() or "" for each in form}
    typed |= {"name": "The Silk Hand", "leader": "Moth", "step_2": "Bribe the pilot", "step_3": ""}

    guild = table.do(table.gm, "faction_found", **typed)

    watch = table.find(Faction, name="The City Watch")
    assert [(tie.other, tie.stance) for tie in guild.ties.filter(rival=True)] == [(watch, "war")]
    assert watch.ties.get(other=guild).rival
    assert str(guild.leaders.first()) == "Moth"
    assert [each.sort for each in guild.holdings.all()] == [
        "facility",
        "personnel",
        "personnel",
        "asset",
    ]
    to_come = guild.actor.arcs.first().steps.filter(done=False)
    assert [step.text for step in to_come] == ["Bribe the pilot", "Collect the first month's dues"]
    with refused("called The Silk Hand already"):
        table.do(table.gm, "faction_found", **typed)
    table.undo()
    assert not Faction.visible_to(table.gm).exists()


def test_templates_that_serve_each_other_make_no_cycle(table):
    """FAC-3."""
    plans = {
        one: Blueprint(one, leaders=(Chief(other, sub_faction=True),))
        for one, other in (("Hen", "Egg"), ("Egg", "Hen"))
    }
    with table.arranging() as ctx:
        establish(ctx, plans["Hen"], plans.get)

    assert Leader.objects.filter(branch__isnull=False).count() == 1


def test_resources_and_arcs_from_before_they_had_kinds_are_adopted(table):
    with table.arranging():
        faction = Faction.objects.create(name="Old Guard")
        actor = Actor.objects.create(record=faction)
        for name in ("Followers", "Coffers", "Contacts", "Mules"):
            give(actor, Kind.RESOURCE, name, (2, 6))
        actor.arcs.create(title="Endure")
        import_module("factions.holdings.migrations.0002_existing_resources").sort_resources(
            apps, None
        )
        import_module("factions.arcs.migrations.0002_existing_arcs").pursue_arcs(apps, None)

    assert [each.sort for each in faction.holdings.all()] == [
        "personnel",
        "asset",
        "influence",
        "asset",
    ]
    assert "Endure" in table.read(table.gm, "page", "faction", of=faction.key)
