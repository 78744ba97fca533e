
import pytest

from campaigns.clocks.models import Clock
from characters.rolldown.sheet.models import Pool
from factions.briefing.models import Draft, Portent
from tests.table import fresh, refused

from .test_turns import FACTION


@pytest.fixture
def draft(table):
    table.do(table.gm, "faction_add", **FACTION)
    table.do(table.gm, "night_start")
    return table.end_night()


def test_a_draft_changes_nothing_until_it_is_accepted(table, draft):
    """FAC-5"""
    assert table.find(Clock).filled == 0

    table.do(table.gm, "draft_accept", draft=draft)

    assert table.find(Clock).filled == draft.items.first().item.effects[0].by > 0
    with refused("no longer on the table"):
        table.do(table.gm, "draft_accept", draft=draft)


def test_accepting_is_not_revealing_and_players_never_get_the_truth(table, draft):
    """LED-3"""

    def seen():
        return table.read(table.sam) + table.read(table.sam, "page", "meanwhile")

    table.do(table.gm, "draft_accept", draft=draft)
    table.amend("portent_edit", "portent", table.find(Portent), text="Gulls everywhere.")
    assert "Gulls" not in seen()

    table.do(table.gm, "portent_reveal", portent=table.find(Portent))
    assert seen().count("Gulls everywhere.") == 2
    assert not any(secret in seen() for secret in ("Velvet", "Vex", "depot", "docks"))

    table.undo()
    assert "Gulls" not in seen()


def test_undoing_an_acceptance_returns_the_draft_to_pending_unless_a_portent_is_out(table, draft):
    table.do(table.gm, "draft_accept", draft=draft)
    accepted = table.last_event()
    table.do(table.gm, "portent_reveal", portent=table.find(Portent))
    with refused("That portent has changed since"):
        table.undo(event=accepted)

    table.undo()
    table.undo(event=accepted)

    assert (fresh(draft).reviewed, table.find(Clock).filled) == (False, 0)


def test_an_overtaken_draft_says_why_and_keeps_its_dice_when_worked_out_again(table, draft):
    table.do(table.gm, "clock_tick", clock=table.find(Clock), by=1)

    with refused("was 0 of 3, and would now be 1 of 3"):
        table.do(table.gm, "draft_accept", draft=draft)
    assert "has overtaken this draft" in table.read(table.gm, "page", "briefing")
    table.do(table.gm, "draft_redo", draft=draft)

    again = table.find(Draft)
    assert again.items.first().item.dice == draft.items.first().item.dice
    assert again.overtaken() == []


def test_a_change_that_the_draft_did_not_read_leaves_it_standing(table, draft):
    table.clock()
    table.do(table.sam, "dice_roll", text="d20")

    assert draft.overtaken() == []
    table.set(table.find(Pool, name="Thieves"), size=4)
    assert "Thieves (Velvet Guild) was 3d6, and would now be 3d4." in draft.overtaken()


def test_ending_a_night_with_no_factions_tells_the_gm_what_is_missing(table):
    table.do(table.gm, "night_start")
    table.end_night()

    assert "No faction has a leader to act" in table.read(table.gm, "page", "briefing")
