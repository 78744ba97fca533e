"""The forecast plays the real rules, counts them honestly and changes nothing."""

from dataclasses import replace
from itertools import product

import pytest

from campaigns.core import jobs
from campaigns.core.models import Job
from characters.rolldown.sheet.rules import Kind, Source
from factions.forecast import working
from factions.forecast.models import Forecast
from factions.forecast.rules import ledger, turns
from factions.forecast.rules.futures import RUNS, Group, Measure, Tally, run_on
from factions.forecast.rules.reading import Prospect
from factions.ledger import entries
from factions.ledger.world import freeze
from factions.turns.rules.state import Action, Arc, Faction, Leader, Order, Resource, Step, World
from tests.table import fresh, refused, rolled_back, state

from .city import ACT, STIR, STRIKE

pytestmark = pytest.mark.once


def chances(future, world, span, runs=400):
    tally = run_on(future, world, span, "seed", Tally(), runs)
    return {each.key: tally.means(each, span) for each in future.measures(world)}


def quiet_city(veil, *more):
    return entries.City(entries.Purse("loop", "Veil", veil, "group", "The Group"), "A call", more)


def faction(name, count, size, *arcs):
    held = [Source(f"{name} {n}", name, Kind.RESOURCE, count, size, size) for n in range(3)]
    leaders = (Leader(f"{name}'s leader", "Vex"),)
    return Faction(name, name, leaders, tuple(map(Resource, held)), arcs=arcs)


def arc(name, *kinds):
    steps = (
        Step(f"{name} {n}", f"Step {n}", f"{name} {n}", **kind) for n, kind in enumerate(kinds)
    )
    return Arc(name, name, tuple(steps))


@pytest.mark.parametrize(("veil", "each_time"), [(8, 0.0741), (2, 0.4573)])
def test_the_first_downtime_forces_an_act_as_often_as_the_exact_odds_say(veil, each_time):
    """LED-4."""
    world = ledger.with_veil(quiet_city(5), veil)

    assert chances(ledger.FUTURE, world, 1, 1500)[ledger.ACT] == pytest.approx(
        [each_time], abs=0.035
    )


def test_a_plan_with_no_ticket_succeeds_as_its_reach_dice_add_up():
    """LED-3: a Pool die gives no success on 1 to 3, so one segment needs any other face."""
    plan = entries.Plan("The Board", 1, False, "clock", segments=8, filled=7)
    entry = entries.Entry("plan", entries.Kind.PLAN, "Flood it", fixed_tickets=1, plan=plan)
    decoy = entries.Entry("decoy", entries.Kind.ACTIVITY, "Noise", fixed_tickets=2000)
    world = ledger.with_reach(quiet_city(9, entry, decoy), "The Board", 2)

    assert chances(ledger.FUTURE, world, 1, 600)["plan"] == pytest.approx([1 - 0.5**2], abs=0.05)


def test_the_forecasts_city_is_the_one_that_accepting_leaves(city):
    def without_keys(world):
        return world.veil, [replace(entry, key="") for entry in world.entries]

    city.do("entry_add", kind="omen", text="Dead pigeons")
    city.do("entry_add", kind="activity", text="Curfew")
    city.table.set(city.plan(filled=5), opposed=True)
    kinds = set()
    for roll, ticket in [(ACT, 4), *product((STIR, STRIKE), (1, 3, 4, 6))]:
        with rolled_back():
            draft = city.roll(roll, ticket=ticket, plan=(6, 4))
            effects = [effect for row in draft.items.all() for effect in row.item.effects]
            foreseen = ledger.after(freeze(city.gm), effects, "new")

            city.do("draft_accept", draft=draft)

            assert without_keys(foreseen) == without_keys(freeze(city.gm))
            kinds |= {type(effect).__name__ for effect in effects}
    assert kinds >= {"OpenEntry", "Drain", "RaiseTickets", "RaiseSeverity", "EndOpposition"}


def test_an_arc_is_marked_by_how_it_will_stop():
    arcs = arc("told", {}, {"final": True}), arc("open", {}), arc("kept", {}, {"reserved": True})
    world = World((faction("Hawks", 4, 12, *arcs, arc("blank")),))

    goals = {each.key: each for each in turns.measures(world) if each.group == Group.GOAL}

    assert [each.verb for each in goals.values()] == ["finishes", "stalls", "waits", "stalls"]
    assert goals["open"].stall == "No step is written after “Step 0”."
    assert [each.now for each in goals.values()] == [0, 0, 0, 1]
    # One leader works on one step a turn, oldest arc first.
    odds = chances(turns.FUTURE, world, 6, 60)
    assert odds["told"][0] == odds["open"][1] == odds["kept"][2] == 0
    assert min(odds[name][-1] for name in goals) > 0.5


def test_other_orders_and_a_weakened_resource_change_who_falls():
    world = World((faction("Hawks", 4, 12), faction("Guild", 1, 4)))
    war = turns.with_orders(world, "Hawks", Order(Action.ATTACK, other="Guild"))
    war = turns.with_orders(war, "Guild", None, paused=True)

    assert chances(turns.FUTURE, world, 4, 40)["fall Guild"] == [0, 0, 0, 0]
    assert chances(turns.FUTURE, war, 4, 40)["fall Guild"][-1] > 0.9
    for n in range(3):
        assert not world.factions[1].fallen
        world = turns.weakened(world, f"Guild {n}", 1)
    assert world.factions[1].fallen


def test_batches_add_up_to_one_long_run():
    world = World((faction("Hawks", 2, 6, arc("told", {}, {"final": True})),))
    first = run_on(turns.FUTURE, world, 4, "seed", Tally(), 7)

    assert run_on(turns.FUTURE, world, 4, "seed", first, 13) == run_on(
        turns.FUTURE, world, 4, "seed", Tally(), 20
    )


@pytest.mark.parametrize(
    ("by_turn", "verdict", "percent"),
    [
        ([0, 0.2, 0.6, 0.95], "finishes around turn 3 (2 to 4)", 95),
        ([0, 0.2, 0.6, 0.7], "finishes around turn 3 (from 2 on)", 70),
        ([0, 0.998, 0.998], "finishes in turn 2", 99),
        ([0, 0.002], "finishes in some runs", 1),
        ([0, 0], "not in any run", 0),
    ],
)
def test_chances_are_put_into_words(by_turn, verdict, percent):
    prospect = Prospect(Measure("", Group.GOAL, "", verb="finishes"), "turn", by_turn)

    assert (prospect.verdict, prospect.percent) == (verdict, percent)


def play_state():
    return {name: rows for name, rows in state().items() if not name.endswith(("forecast", "job"))}


def test_a_worker_plays_it_in_batches_on_the_slow_queue_and_changes_nothing(city, monkeypatch):
    monkeypatch.setattr(working, "FIRST_CHART", 0.001)
    city.plan(filled=7)
    table, before, seen = city.table, play_state(), []
    refresh = working.refresh
    city.do("forecast_ask", turns=1)
    monkeypatch.setattr(
        working, "refresh", lambda ctx: (seen.append(table.find(Forecast).tally.runs), refresh(ctx))
    )
    assert "0 of 500" in table.read(city.gm, "page", "forecast")
    assert jobs.due().get().queue == Job.Queue.SLOW

    table.work()

    assert seen[0] < seen[-1] == RUNS
    assert play_state() == before
    page = table.read(city.gm, "page", "forecast")
    assert "Flood it" in page
    assert "of 500" not in page
    assert "The world has changed" not in page
    city.do("entry_add", kind="omen", text="Dead pigeons")
    assert "The world has changed" in table.read(city.gm, "page", "forecast")


def test_changes_pile_up_on_a_trial_until_the_gm_looks_again(city):
    city.plan()
    with refused("Ask for a forecast first"):
        city.do("forecast_veil", veil=1)
    city.do("forecast_ask", turns=3)
    city.do("forecast_veil", veil=1)
    city.do("forecast_reach", faction="The Board", reach=4)

    plain, trial = (city.table.find(Forecast, is_trial=each) for each in (False, True))
    assert trial.changes == [f"Veil: {city.veil.source} → 1", "The Board: Reach 4"]
    assert (trial.world.veil.holds, trial.world.entries[-1].plan.reach) == (1, 4)
    assert (trial.seed, trial.turns, plain.world) == (plain.seed, 3, freeze(city.gm))

    city.do("forecast_ask", turns=12)
    assert fresh(trial).archived
    with refused("from 1 to 12"):
        city.do("forecast_ask", turns=13)


def test_runs_of_a_forecast_that_was_replaced_meanwhile_are_thrown_away(city, monkeypatch):
    def overtaken(future, world, span, seed, tally, runs):
        if span == 2:
            city.do("forecast_ask", turns=1)
        return Tally(RUNS, {"veil": [span] * span})

    monkeypatch.setattr(working, "run_on", overtaken)
    city.do("forecast_ask", turns=2)

    city.table.work()

    assert city.table.find(Forecast).tally == Tally(RUNS, {"veil": [1]})
