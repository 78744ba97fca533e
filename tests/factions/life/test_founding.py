import pytest

from factions.founding.building import establish
from factions.founding.shipped import samples
from factions.roster.models import Faction
from tests.table import Table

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
