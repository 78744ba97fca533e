import pytest

from characters.reforged.acts.models import current_act
from characters.reforged.loops.models import Asset, Sheet
from characters.reforged.marks.models import Mark
from characters.reforged.traces.models import Trace
from tests.table import fresh, refused

from .cast import ONE_SHORT, chase_the_wraith, make_character, preview, shoot


@pytest.fixture
def table(reforged):
    return chase_the_wraith(reforged)


def tally(table):
    sheet = table.find(Sheet)
    return sheet.cuts, sheet.scars


def test_the_goal_is_on_every_screen_and_one_act_runs_at_a_time(table):
    """ACT-2"""
    assert "Act 1 · Goal" in table.read(table.sam)
    assert "Catch the Wraith" in table.read(table.kit, "page", "loops")
    with refused("End Act 1 first"):
        table.do(table.gm, "act_begin", goal="Something else")


def test_an_act_opens_with_no_cuts_even_after_a_prologue(reforged):
    """ACT-2"""
    reforged.drake = make_character(reforged, reforged.sam)
    action = shoot(reforged, faces=(1, 1, 1, 1))
    reforged.do(reforged.sam, "action_accept_failure", action=action)

    reforged.do(reforged.gm, "act_begin", goal="Catch the Wraith")

    assert (action.act, tally(reforged)) == (None, (0, 1))


def test_downtime_has_no_actions_unless_the_gm_insists(table):
    """ACT-2"""
    table.do(table.gm, "act_end")

    with refused("Nothing risky happens in Downtime"):
        shoot(table)
    with refused("No Act is under way"):
        table.do(table.gm, "act_end")
    action = shoot(table, seat=table.gm, override=True)
    assert (action.act, action.risk) == (None, 1)  # The Act's Risk 2 ended with it.


def test_the_end_of_an_act_is_previewed_and_then_does_what_it_showed(table):
    """ACT-10, D21"""
    table.do(table.sam, "action_accept_failure", action=shoot(table))
    table.do(table.sam, "action_take_mark", action=shoot(table, ONE_SHORT))
    table.do(table.sam, "trace_distil", phrase="Wet tiles")
    table.do(table.gm, "asset_add", name="Cash", points=2)

    shown = preview(table, table.gm, "act_end")
    for change in ("Scars 0 → 2", "“Wet tiles” fades", "“Cash” is gone", "debt of Severity 1"):
        assert change in shown
    assert (tally(table), table.find(Mark).is_debt) == ((2, 0), False)

    table.do(table.gm, "act_end")

    assert (tally(table), table.find(Mark).is_debt) == ((0, 2), True)
    assert [trace.permanent for trace in Trace.visible_to(table.gm)] == [True] * 6
    assert (list(Asset.visible_to(table.gm)), current_act(table.gm)) == ([], None)


def test_a_waiting_choice_holds_the_act_open_until_the_gm_settles_it(table):
    """ACT-10"""
    shoot(table, ONE_SHORT)

    with refused("still waits for a choice from Drake"):
        table.do(table.gm, "act_end")
    table.do(table.gm, "act_end", override=True)

    assert (table.find(Mark).severity, table.find(Mark).is_debt) == (1, True)


def test_a_trace_is_kept_by_decree_or_with_the_scars_that_cuts_have_just_become(table):
    """TRC-5, D17"""
    tiles, hum = (table.do(table.sam, "trace_distil", phrase=each) for each in ("Tiles", "Hum"))
    fates = {f"keep_{tiles.key}": table.drake, f"keep_{hum.key}": "decree"}

    with refused("costs Drake 2 Scars, and they will have 0"):
        table.do(table.gm, "act_end", **fates)
    table.set(table.find(Sheet), cuts=3)
    table.do(table.gm, "act_end", **fates)

    assert tally(table) == (0, 1)
    assert [(t.permanent, t.archived) for t in map(fresh, (tiles, hum))] == [(True, False)] * 2


def test_a_players_offer_is_put_to_the_gm_who_sets_the_price(table):
    """TRC-5, D17"""
    tiles = table.do(table.sam, "trace_distil", phrase="Tiles")
    table.set(table.find(Sheet), scars=1)

    with refused("not yours to play"):
        table.do(table.kit, "trace_pledge", trace=tiles, keeper=table.drake)
    table.do(table.sam, "trace_pledge", trace=tiles, keeper=table.drake)
    assert f'"{table.drake.key}" selected' in table.read(table.gm, "command", "act_end")
    table.do(table.gm, "act_end", price=1, **{f"keep_{tiles.key}": table.drake})

    assert (tally(table), fresh(tiles).permanent) == ((0, 0), True)
