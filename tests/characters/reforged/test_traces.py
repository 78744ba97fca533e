"""Traces, and the Consequences that leave them."""

import pytest

from characters.reforged.marks.models import Mark
from characters.reforged.traces.models import Trace
from tests.table import fresh, refused

from .cast import ONE_SHORT, chase_the_wraith, group, make_character, shoot, sleeper


@pytest.fixture
def table(reforged):
    return chase_the_wraith(reforged)


def deal(table, **how):
    table.do(table.gm, "consequence_deal", **{"holder": table.drake} | how)


def test_a_trace_burns_one_veil_and_serves_anyone(table):
    """GRP-3, TRC-4, D11"""
    tiles = table.do(table.kit, "trace_distil", phrase="Wet tiles")

    assert (group(table).source, tiles.positive, tiles.permanent) == (7, True, False)
    assert shoot(table, trace="Wet tiles").trace == tiles
    table.set(group(table), source=0)
    with refused("none left to burn"):
        table.do(table.kit, "trace_distil", phrase="Another")


def test_a_trace_remembers_its_scene_and_each_invocation(table):
    """TRC-1, ACT-1: the table can see how it was used before."""
    table.do(table.sam, "trace_distil", phrase="Wet tiles", scene="The flooded underpass")
    for intent in ("Slide under the gate", "Read the footprints"):
        shoot(table, (6, 6, 6, 4), "Wet tiles", intent=intent)

    sheet = table.read(table.kit, "page", "loops")
    picker = table.read(table.sam, "command", "action_roll", character=table.drake.key)

    for memory in ("The flooded underpass", "Slide under the gate", "Read the footprints"):
        assert memory in sheet
        assert memory in picker


def test_an_action_takes_one_trace_and_never_someone_elses(table):
    """TRC-2"""
    bonnie = make_character(table, table.kit, "Bonnie")
    table.do(table.gm, "trace_add", holder=bonnie, phrase="A limp")

    picker = table.read(table.sam, "command", "action_roll", character=table.drake.key)
    assert picker.count('type="radio" name="trace"') == 1 + 4 + 2  # None, his own, the Group's.
    with refused("no longer on the table"):
        shoot(table, trace="A limp")


def test_a_kept_trace_attaches_to_a_loop_or_to_a_place(table):
    """TRC-6"""
    limp = table.do(table.gm, "trace_add", holder=table.drake, phrase="A limp")
    with refused("Only a permanent Trace"):
        table.do(table.gm, "trace_attach", trace=limp, to=sleeper(table.drake))
    table.do(table.gm, "act_end", **{f"keep_{limp.key}": "decree"})

    with refused("Give the new place a name"):
        table.do(table.gm, "trace_attach", trace=limp, to="place")
    table.do(table.gm, "trace_attach", trace=limp, to="place", name="Skyline")
    assert "Negative · Skyline" in table.read(table.kit)

    table.do(table.gm, "trace_attach", trace=limp, to=sleeper(table.drake))
    assert (fresh(limp).role, fresh(limp).holder.name) == ("Hook", "Drake")


def test_once_play_begins_a_player_rewords_a_hook_only_with_scars(table):
    hook = table.find(Trace, phrase="A photo")

    with refused("costs a Scar"):
        table.do(table.sam, "trace_edit", trace=hook, phrase="Free", **{"initial-phrase": "x"})


def test_a_failure_waits_for_its_consequence_which_may_be_a_trace(table):
    """ACT-8, TRC-4"""
    action = shoot(table, intent="Shoot it in the leg")
    table.do(table.sam, "action_accept_failure", action=action)
    assert f"failure-{action.key}" in table.read(table.gm)

    with refused("Give the Trace a few words"):
        deal(table, action=action, as_trace=True)
    deal(table, action=action, words="Ears ringing", as_trace=True)

    trace = table.find(Trace, phrase="Ears ringing")
    assert (trace.positive, trace.permanent) == (False, False)
    assert "Shoot it in the leg" in trace.scene
    assert f"failure-{action.key}" not in table.read(table.gm)


def test_a_consequence_burns_a_source_or_veil_and_stops_at_nothing(table):
    """ACT-8, GRP-3, D13"""
    deal(table, burn="group", amount=1)
    deal(table, burn="sleeper", amount=2)
    deal(table, burn="sleeper", amount=3)
    deal(table, words="The last train has gone")

    assert (group(table).source, sleeper(table.drake).source) == (7, 0)
    assert table.lines(table.kit)[-2:] == [
        "dealt Drake a Consequence: Harm 1 → 0",
        "dealt Drake a Consequence: The last train has gone",
    ]


def test_a_mark_that_is_cashed_in_never_becomes_a_debt(table):
    """ACT-9, D21"""
    mark = table.do(table.sam, "action_take_mark", action=shoot(table, ONE_SHORT))

    deal(table, mark=mark, burn="sleeper", amount=1)
    table.do(table.gm, "act_end")

    assert (list(Mark.visible_to(table.gm)), fresh(mark).is_debt) == ([], False)
    assert "cashed in Drake's Mark of Severity 1: Harm 3 → 2" in table.lines(table.sam)


@pytest.mark.parametrize(("veil", "loss"), [(4, 1), (3, 2)])
def test_at_three_veil_or_less_the_gm_is_told_to_hit_harder(table, veil, loss):
    """GRP-4, D20"""
    table.set(group(table), source=veil)

    dialog = table.read(table.gm, "command", "consequence_deal", holder=table.drake.key)

    assert ("Veil is low" in dialog) == (loss == 2)
    assert f'value="{loss}" id="id_amount_{loss - 1}" checked' in dialog
