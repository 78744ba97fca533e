"""Drake's shot at the Wraith: four dice, Risk 2, Cost 2 and a positive Trace."""

import pytest

from characters.reforged.actions.models import Action, Stakes
from characters.reforged.loops.models import Loop, Sheet
from characters.reforged.marks.models import Mark
from characters.reforged.traces.models import Trace
from tests.table import fresh, refused

from .cast import make_character, sleeper

THE_SHOT = (4, 1, 3, 6)  # Pool, Risk, Risk, Trace.


@pytest.fixture
def table(reforged):
    reforged.drake = make_character(reforged, reforged.sam)
    reforged.amend("stakes_set", "stakes", reforged.find(Stakes), risk=2)
    return reforged


def shoot(table, faces=THE_SHOT, trace="Sharpshooter", seat=None, **more):
    data = {"character": table.drake, "loop": sleeper(table.drake), "faces": faces} | more
    if trace:
        data["trace"] = table.find(Trace, phrase=trace)
    return table.do(seat or table.sam, "action_roll", **data)


def cuts(table):
    return table.find(Sheet).cuts


def test_a_new_scene_has_risk_1_and_cost_2(reforged):
    """ACT-3"""
    stakes = reforged.find(Stakes)
    assert (stakes.risk, stakes.cost) == (1, 2)


def test_the_shot_totals_nothing_and_earns_a_cut(table):
    """ACT-4, ACT-5"""
    action = shoot(table)

    assert [die["kind"] for die in action.dice] == ["pool", "risk", "risk", "trace"]
    assert (action.total, cuts(table), action.outcome) == (0, 1, "open")


def test_a_hook_replaces_a_risk_die(table):
    """TRC-3"""
    action = shoot(table, trace="A photo")

    assert [die["kind"] for die in action.dice] == ["pool", "pool", "risk", "trace"]


def test_accepting_failure_earns_a_second_cut(table):
    """ACT-6"""
    table.do(table.sam, "action_accept_failure", action=shoot(table))

    assert (cuts(table), table.find(Action).outcome) == (2, "failed")


def test_pushing_through_spends_the_fresh_cut_and_leaves_a_shortfall(table):
    """ACT-6"""
    table.do(table.sam, "action_push_through", action=shoot(table))

    assert (cuts(table), table.find(Action).attempt.shortfall) == (0, 1)


def test_too_few_cuts_force_acceptance(table):
    """ACT-6"""
    action = shoot(table, faces=(1, 1, 1, 6))

    assert "Push Through" not in table.read(table.sam)
    with refused("Cuts needed: 2. You have 1."):
        table.do(table.sam, "action_push_through", action=action)
    with refused("A failed roll has no Cost"):
        table.do(table.sam, "action_take_mark", action=action)


def test_the_shortfall_is_paid_from_a_source_or_becomes_a_mark(table):
    """ACT-7"""
    action = shoot(table)
    table.do(table.sam, "action_push_through", action=action)

    table.do(table.sam, "action_pay", action=action, sleeper=1)
    assert (sleeper(table.drake).source, Mark.objects.count()) == (2, 0)

    table.undo(table.sam)
    table.do(table.sam, "action_take_mark", action=action)
    assert (sleeper(table.drake).source, table.find(Mark).severity) == (3, 1)
    assert fresh(action).bunches == action.bunches


def test_payment_is_all_or_nothing_and_may_mix_pools(table):
    """ACT-7"""
    table.amend("stakes_set", "stakes", table.find(Stakes), cost=5)
    action = shoot(table, faces=(4, 4, 4, 1))

    with refused("Pay exactly 4"):
        table.do(table.sam, "action_pay", action=action, sleeper=3)
    with refused("only 3 Harm left"):
        table.do(table.sam, "action_pay", action=action, sleeper=4)
    table.do(table.sam, "action_pay", action=action, sleeper=3, group=1)

    assert (sleeper(table.drake).source, table.find(Loop, kind="group").source) == (0, 7)


def test_meeting_the_cost_leaves_nothing_to_choose(table):
    """ACT-7"""
    assert shoot(table, faces=(6, 4, 4, 1)).outcome == "succeeded"


def test_one_action_is_finished_before_the_next(table):
    shoot(table)

    with refused("still has a choice to make"):
        shoot(table)


def test_only_its_player_and_the_gm_act_for_a_character_and_only_with_its_own_dice(table):
    bonnie = make_character(table, table.kit, "Bonnie")

    with refused("not yours to play"):
        shoot(table, trace=None, seat=table.kit)
    with refused("no longer on the table"):
        shoot(table, trace=None, loop=sleeper(bonnie))
    action = shoot(table, faces=(1, 1, 1, 1), trace=None, seat=table.gm)
    with refused("not yours to play"):
        table.do(table.kit, "action_accept_failure", action=action)
