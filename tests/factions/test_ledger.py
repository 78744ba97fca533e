"""The Ledger at the table: reviewing a roll, and what each side may see of it."""

import html

import pytest

from campaigns.core.models import Event
from characters.reforged import prompts
from characters.reforged.acts.models import current_act
from characters.reforged.prompts.models import Deck
from characters.reforged.prompts.stock import STOCK
from characters.reforged.traces.models import Trace
from factions.briefing.models import Portent
from factions.briefing.procedures import EFFECTS
from factions.ledger.models import Entry
from tests.characters.reforged.cast import sleeper
from tests.table import client_for, fresh, refused, state

from .city import ACT, SIGN, STIR, STRIKE, changes


def page(table, name, seat=None, **query):
    return html.unescape(table.read(seat or table.gm, "page", name, **query))


def test_a_strike_at_veil_7_calls_a_severity_2_debt(reforged, city):
    """LED-1, LED-2, D21: 6, 5, 4 and 2 are a Strike; the Source loses 2, and the debt closes."""
    reforged.set(city.veil, source=7)
    draft = city.roll(STRIKE)
    assert [face.shows for face in city.result().item.dice[0].faces] == ["6", "5", "4", "2"]
    assert sleeper(city.drake).source == 3

    city.do("draft_accept", draft=draft)

    assert (sleeper(city.drake).source, fresh(city.mark).archived) == (1, True)
    assert "called in Drake's debt" in reforged.lines(reforged.sam)
    assert len(draft.rows) == 1


def test_the_gm_words_the_trace_of_what_a_debt_leaves_unpaid(reforged, city):
    reforged.set(sleeper(city.drake), source=1)
    city.roll(STRIKE)
    assert "Word the Trace" in page(reforged, "briefing")

    city.edit(city.result(), trace="Hunted by the locksmith")
    assert "Word the Trace" not in page(reforged, "briefing")
    city.do("item_accept", item=city.result())

    trace = reforged.find(Trace, holder=city.drake, permanent=False)
    assert (trace.phrase, trace.positive) == ("Hunted by the locksmith", False)


def test_the_gm_writes_a_finished_plans_outcome_and_its_next_plan(reforged, city):
    plan = city.plan(filled=7)
    draft = city.roll(SIGN, plan=(4, 1))

    city.edit(city.result(plan), outcome="The tunnels are drowned", sequel="Sell boats")
    city.do("draft_accept", draft=draft)

    assert reforged.find(Entry, kind="activity").text == "The tunnels are drowned"
    sequel = reforged.find(Entry, kind="plan")
    assert (sequel.text, sequel.faction, sequel.clock.segments) == ("Sell boats", plan.faction, 8)


def test_an_edit_is_worked_through_by_the_rules(city):
    plan = city.plan(filled=6)
    city.roll(SIGN)

    city.edit(city.result(), tier="Strike", entry=plan.key)
    assert changes(city.result())[:2] == ["Flood it: 6 → 8 of 8", "Leaves the Ledger"]
    assert city.result(plan).lapsed
    city.edit(city.result(), ticks=1)

    assert changes(city.result()) == ["Flood it: 6 → 7 of 8"]
    assert not city.result(plan).lapsed
    assert "The dice gave a Sign" in city.result().item.order


def test_a_reroll_keeps_its_inputs_and_its_history_and_leaves_the_rest(reforged, city):
    city.monkeypatch.undo()
    plan = city.plan()
    reforged.set(city.veil, source=2)
    city.roll()
    city.do("item_veto", item=city.result(plan))
    reforged.set(city.veil, source=8)
    city.do("entry_add", kind="omen", text="Too late")
    first, vetoed = city.result().item, city.result(plan).item

    city.do("draft_redo", draft=city.result().draft)
    city.do("item_reroll", item=city.result())

    again = city.result()
    assert again.item.dice != first.dice
    assert again.item.reads[:2] == (("Veil", "2"), ("The number of tickets", "5"))
    assert (again.earlier[0][0], again.earlier[0][1].dice) == ("Rerolled", first.dice)
    assert city.result(plan).item == vetoed


def test_a_vetoed_roll_still_counts_as_the_round_and_spares_its_entry(city):
    city.roll(STRIKE)
    assert city.result(city.debt) is None

    city.do("item_veto", item=city.result())
    assert city.round.state == "rolling"
    city.do("item_accept", item=city.result(city.debt))

    assert (sleeper(city.drake).source, fresh(city.debt).age, city.round.number) == (3, 1, 2)
    assert not Portent.objects.exists()


def test_upkeep_that_builds_on_the_roll_waits_for_it(city):
    plan = city.plan()
    city.roll(STIR, ticket=3, plan=(6, 1))
    assert changes(city.result(plan)) == ["Flood it: 1 → 3 of 8"]
    with refused("builds on an earlier one"):
        city.do("item_accept", item=city.result(plan))

    city.do("item_accept", item=city.result())
    city.do("item_accept", item=city.result(plan))

    assert fresh(plan.clock).filled == 3


def test_upkeep_shares_the_rolls_snapshot_of_veil(reforged, city):
    """The Omen takes Veil from 4 to 3, and the old debt is still not called at low Veil."""
    city.do("entry_add", kind="omen", text="Bad water")
    reforged.set(city.debt, age=3)
    reforged.set(city.veil, source=4)
    city.roll(STRIKE, ticket=6)

    city.do("item_accept", item=city.result())
    city.do("item_accept", item=city.result(city.debt))

    assert (city.veil.source, sleeper(city.drake).source) == (3, 1)


def test_a_held_result_suspends_its_entry_and_later_applies_to_the_table_as_it_is(reforged, city):
    city.roll(STRIKE)
    held = city.result()

    city.do("item_hold", item=held)

    assert city.round.number == 2
    assert "On hold" in page(reforged, "ledger")
    city.do("move_other", character=city.mara, activity="I walk")
    city.do("draft_discard", draft=city.roll())
    assert "The Ledger is empty" in city.result().item.order
    reforged.set(sleeper(city.drake), source=2)
    with refused("overtaken"):
        city.do("item_accept", item=held)
    city.do("draft_redo", draft=held.draft)
    city.do("item_accept", item=held)
    assert (sleeper(city.drake).source, city.round.number) == (0, 3)


def test_resolving_a_held_debt_cancels_the_proposal(reforged, city):
    """DOWN-4"""
    city.roll(STRIKE)
    city.do("item_hold", item=city.result())

    move = reforged.do(reforged.kit, "move_resolve", character=city.mara, debt=city.mark, how="Pay")

    assert "Cancelled" in page(reforged, "briefing")
    with refused("no longer on the table"):
        city.do("item_accept", item=city.result())
    city.do("move_reject", move=move)
    assert city.result().is_open


def test_a_held_reactive_act_that_is_accepted_mid_act_makes_that_act_reactive(city):
    """LED-4"""
    city.roll(ACT)
    city.do("item_hold", item=city.result())
    city.do("act_begin", goal="Go on")

    city.do("item_accept", item=city.result())

    assert (current_act(city.gm).reactive, city.round) == (True, None)


def test_every_kind_of_effect_applies_and_undoes(reforged, city):
    plans = [city.plan(filled=7), city.plan()]
    city.do("entry_add", kind="activity", text="A strike")
    reforged.set(plans[1], opposed=True)
    reforged.set(sleeper(city.drake), source=1)
    draft, met = city.roll(SIGN, plan=(4, 4)), set()
    city.edit(city.result(plans[0]), sequel="Sell boats")

    for roll, ticket in ((STIR, 1), (STRIKE, 1), (STIR, 9), (ACT, 1)):
        city.rig(roll, ticket, plan=(4, 4))
        city.do("draft_redo", draft=draft)
        met |= {type(effect) for row in fresh(draft).rows for effect in row.item.effects}
        before = state()
        city.do("draft_accept", draft=draft)
        reforged.undo(event=Event.objects.filter(kind="DraftAccepted").latest("pk"))
        assert state() == before

    ours = {
        kind for kind, _ in EFFECTS.values() if not kind.__module__.startswith("factions.turns")
    }
    assert met == ours


def test_the_ledger_shows_each_entrys_chance_and_the_next_rolls_odds(reforged, city):
    """LED-1: a debt's 2 tickets, a Plan's 3 and an Omen's 1, at Veil 8."""
    city.plan()
    city.do("entry_add", kind="omen", text="Bad water")
    suspended = city.do("entry_add", kind="activity", text="A strike")
    reforged.amend("entry_edit", "entry", suspended, fixed_tickets=0)

    shown = page(reforged, "ledger")

    for label, value in [("Tickets 1–2", 1 / 3), ("Tickets 3–5", 0.5), ("Ticket 6", 1 / 6)]:
        assert f'{label}</span><progress class="" value="{value:.3f}"' in shown
    assert 'Reactive Act</span><progress class="bad" value="0.074"' in shown
    assert "Suspended" in shown


def test_the_gm_walks_back_from_a_portent_to_the_roll_that_earned_the_debt(reforged, city):
    """LED-3"""
    city.do("draft_accept", draft=city.roll(STRIKE))
    portent = reforged.find(Portent)
    city.do("portent_reveal", portent=portent)

    assert f"briefing/?portent={portent.key}" in page(reforged, "meanwhile")
    assert f"?about={city.debt.key}" in page(reforged, "briefing", portent=portent.key)
    trail = page(reforged, "ledger-trail", about=city.debt.key)
    for step in (portent.text, "called in", "Severity 2", "Shoot the lock", "against a Cost of 3"):
        assert step in trail
    assert "briefing" not in page(reforged, "meanwhile", reforged.sam)


def test_players_see_a_plans_clock_only_once_it_is_shown(reforged, city):
    """LED-3"""
    plan = city.plan(filled=3)
    assert "Flood it" not in reforged.read(reforged.sam)

    reforged.amend("entry_edit", "entry", plan, shown=True)

    seen = reforged.read(reforged.sam)
    assert ("Flood it" in seen, "3 of 8" in seen, "The Board" in seen) == (True, True, False)


def test_prompts_are_edited_in_the_admin_and_not_repeated_while_others_are_fresh(reforged, city):
    """LED-3"""
    deck = reforged.find(Deck, occasion="sign")
    admin, url = client_for(city.gm.user), f"/admin/prompts/deck/{deck.pk}/change/"
    assert "The most is 500" in admin.post(url, {"text": "x" * 501}).text
    admin.post(url, {"text": "Frost.\r\n\r\nFog."})

    for _ in range(2):
        city.do("move_other", character=city.mara, activity="I walk")
        city.do("draft_accept", draft=city.roll(SIGN))

    assert sorted(portent.text for portent in Portent.objects.all()) == ["Fog.", "Frost."]


@pytest.mark.parametrize(("low", "deck"), [(False, "consequence"), (True, "consequence-low-veil")])
def test_consequences_are_suggested_from_a_harsher_deck_at_low_veil(reforged, low, deck):
    """GRP-4"""
    suggested = set(prompts.suggest(reforged.gm, "consequence", 3, low_veil=low))

    assert len(suggested) == 3
    assert suggested <= set(STOCK[deck].lines)
