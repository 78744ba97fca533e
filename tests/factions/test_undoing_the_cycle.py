"""Undo across Actions, Acts, rounds and drafts leaves a table that can play on."""

import pytest

from characters.reforged.downtime.models import current_round
from factions.briefing.models import Draft
from tests.characters.reforged.cast import ONE_SHORT, chase_the_wraith, shoot, sleeper
from tests.table import fresh, refused

from .city import ACT


@pytest.fixture
def chase(reforged):
    return chase_the_wraith(reforged)


def test_cuts_are_not_refunded_once_the_success_they_bought_is_settled(chase):
    """ACT-6"""
    action = shoot(chase)
    chase.do(chase.sam, "action_push_through", action=action)
    push = chase.last_event()
    chase.do(chase.sam, "action_take_mark", action=action)

    with refused("Undo that first"):
        chase.undo(chase.sam, push)

    chase.undo(chase.sam)
    chase.undo(chase.sam, push)
    assert fresh(action).attempt.can_push


def test_a_player_cannot_take_back_a_payment_from_an_act_that_has_ended(chase):
    """ACT-7, ACT-10"""
    chase.do(chase.sam, "action_pay", action=shoot(chase, ONE_SHORT, trace=None), sleeper=1)
    payment = chase.last_event()
    chase.do(chase.gm, "act_end")

    with refused("Only the GM"):
        chase.undo(chase.sam, payment)


def test_a_player_cannot_take_back_a_move_that_the_city_has_answered(reforged, city):
    """DOWN-5, D23"""
    reforged.set(city.drake.reforged_sheet, scars=3)
    bought = f"source-{sleeper(city.drake).key}"
    reforged.do(reforged.sam, "move_spend", character=city.drake, purchase=bought)
    purchase = reforged.last_event()
    city.do("draft_accept", draft=city.roll())

    with refused("Only the GM"):
        reforged.undo(reforged.sam, purchase)


def test_verdicts_are_undone_latest_first(reforged, city):
    """LED-4: otherwise the round would wait for ever on a draft that is already reviewed."""
    plan = city.plan()
    draft = city.roll(ACT)
    city.do("item_accept", item=city.result())
    first = reforged.last_event()
    city.do("item_veto", item=city.result(plan))

    with refused("Undo the later change first"):
        reforged.undo(event=first)

    reforged.undo()
    reforged.undo(event=first)
    assert (city.round.state, len(fresh(draft).pending)) == ("rolling", 2)


def test_an_act_can_end_though_the_prologues_roll_was_reopened(reforged):
    """ACT-2"""
    reforged.do(reforged.gm, "draft_ask")
    reforged.work()
    reforged.do(reforged.gm, "draft_discard", draft=reforged.find(Draft))
    veto = reforged.last_event()
    reforged.do(reforged.gm, "act_begin", goal="Escape")
    reforged.undo(event=veto)

    act = reforged.do(reforged.gm, "act_end")

    assert current_round(reforged.gm).act == act
