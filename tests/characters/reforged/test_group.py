"""Resonance, the caps that follow from it, and who counts."""

import pytest

from campaigns.schedule.models import GameNight
from characters.party.models import Character
from characters.reforged.loops.models import Loop
from characters.reforged.loops.rules import cap
from tests.table import fresh, refused

from .cast import ONE_SHORT, chase_the_wraith, group, make_character, preview, shoot, sleeper


@pytest.fixture
def table(reforged):
    """Resonance 3, and Drake's Loops at 4 and 5."""
    table = chase_the_wraith(reforged)
    table.set(group(table), dice=3, source_level=7, source=7)
    table.set(table.find(Loop, kind="awakened"), dice=5)
    return table


def rise(table, **more):
    table.do(table.gm, "resonance_raise", change="They pulled the sword", **more)


@pytest.mark.parametrize(("before", "after"), [(7, 6), (4, 4)])
def test_resonance_rises_and_takes_its_point_from_veil(table, before, after):
    """GRP-2, GRP-6, GRP-7, D19"""
    table.set(group(table), source=before)

    rise(table)

    loop = group(table)
    assert (loop.dice, loop.source_level, loop.source) == (4, 6, after)
    assert (cap(3), cap(loop.dice), len(loop.track)) == (5, 6, 10)


def test_one_loop_at_three_holds_resonance_back_and_the_gm_sees_which(table):
    """GRP-5, GRP-7"""
    table.set(sleeper(table.drake), dice=3)

    assert "4 dice or more in Drake's Agent At" in preview(table, table.gm, "resonance_raise")
    with refused("Still short: Drake's Agent."):
        rise(table)


def test_resonance_never_falls_and_veil_never_outgrows_its_end_of_the_track(table):
    """GRP-2, GRP-7"""
    with refused("never falls"):
        table.amend("veil_edit", "loop", group(table), dice=2)
    with refused("room for 7 Veil"):
        table.amend("veil_edit", "loop", group(table), source=8)


def test_resonance_stops_at_ten_even_for_the_gm(table):
    """D1"""
    table.set(group(table), dice=10, source_level=0, source=0)

    with refused("fills the whole track"):
        rise(table, override=True)


def test_a_loop_stays_between_resonance_and_its_cap_unless_overridden(table):
    """GRP-5, GRP-6"""
    for change, rule in (({"dice": 2}, "fewer dice"), ({"source_level": 6}, "stop at 5")):
        with refused(rule):
            table.amend("loop_edit", "loop", sleeper(table.drake), **change)

    table.amend("loop_edit", "loop", sleeper(table.drake), source_level=6, override=True)

    assert (sleeper(table.drake).source_level, sleeper(table.drake).source) == (6, 6)
    assert table.lines(table.sam)[-2].startswith("overrode a rule")


def test_newcomers_and_returners_rise_to_resonance_and_the_retired_do_not_count(table):
    """GRP-5, D18"""
    bonnie = make_character(table, table.kit, "Bonnie")
    assert [loop.dice for loop in bonnie.loops.all()] == [4, 3]

    table.do(table.gm, "character_retire", character=bonnie)
    rise(table)
    table.do(table.gm, "character_return", character=bonnie)

    assert [loop.dice for loop in bonnie.loops.all()] == [4, 4]
    assert bonnie in Character.played_by(table.kit)


def test_a_retiree_holds_nobody_up_and_leaves_what_they_owe_to_the_group(table):
    """D18"""
    action = shoot(table, ONE_SHORT)

    table.do(table.gm, "character_retire", character=table.drake)

    assert (fresh(action).mark.passed_to_group, group(table).dice) == (True, 3)
    with refused("without a character in play"):
        rise(table)
    table.do(table.gm, "consequence_deal", holder=group(table).holder, mark=fresh(action).mark)
    table.do(table.gm, "act_end")


def test_a_lent_character_is_played_by_the_borrower_until_the_night_ends(table):
    table.do(table.gm, "night_start", here=[table.kit])
    with refused("not yours to play"):
        table.do(table.kit, "character_lend", character=table.drake, borrower=table.kit)

    table.do(table.gm, "character_lend", character=table.drake, borrower=table.kit)
    assert "Act as Drake" in table.read(table.kit)
    shoot(table, (6, 6, 6, 4), seat=table.kit)
    table.do(table.gm, "night_end", night=table.find(GameNight))

    with refused("not yours to play"):
        shoot(table, seat=table.kit)
