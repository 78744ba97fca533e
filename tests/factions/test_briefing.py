from random import Random

import pytest

from campaigns.clocks.models import Clock
from campaigns.core import context
from campaigns.core.models import Event, Seat
from campaigns.core.runner import run
from characters.reforged.loops.models import Loop
from characters.rolldown.sheet.models import Pool
from factions.briefing.models import Draft, Portent
from factions.briefing.procedures import EFFECTS
from factions.ledger.models import Entry
from meanwhile.demo.samples import add_samples
from tests.standing.test_commands import state
from tests.table import fresh, new_user, refused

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

    assert (fresh(draft).accepted, table.find(Clock).filled) == (False, 0)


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


def test_every_kind_of_effect_applies_and_undoes(db, monkeypatch):
    met = set()
    for seed in range(12):
        monkeypatch.setattr(context, "live_dice", Random(seed))
        for stage in add_samples(new_user())[: 2 if seed == 0 else 1]:
            for plan in Entry.visible_to(stage.gm).filter(kind="plan"):
                stage.amend("entry_edit", "entry", plan, opposed=True)
            for _ in range(4):
                met |= accept_a_turn(stage)
        if met == set(EFFECTS):
            return
    pytest.fail(f"No turn had {set(EFFECTS) - met}")


def accept_a_turn(stage):
    draft = run("draft_make", Seat.world(stage.gm.room), {"title": "Next"}).result
    effects = [effect for row in draft.items.all() for effect in row.item.effects]
    before = state(stage.gm.room)
    stage.do(stage.gm, "draft_accept", draft=draft)
    stage.do(stage.gm, "event_undo", event=Event.objects.filter(kind="DraftAccepted").latest("pk"))
    assert state(stage.gm.room) == before

    stage.do(stage.gm, "draft_accept", draft=draft)
    last = {(type(e).__name__, getattr(e, "loop", getattr(e, "clock", ""))): e for e in effects}
    for (kind, key), effect in last.items():
        if kind == "Drain":
            assert stage.find(Loop, key=key).source == effect.before - effect.by
        if kind == "TickClock":
            assert Clock.objects.get(key=key).filled == effect.before + effect.by
    return {type(effect).__name__ for effect in effects}
