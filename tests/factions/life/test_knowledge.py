import pytest

from characters.party.models import Character
from factions.founding.rules import Blueprint
from factions.pictures.history import history
from factions.roster.models import Faction
from tests.table import fresh

pytestmark = pytest.mark.once


def seen_by(table, seat, faction):
    return table.read(seat, "page", "faction", of=faction.key) + table.read(
        seat, "page", "factions"
    )


def test_players_learn_a_faction_one_part_at_a_time(table, militia, found):
    """FAC-11."""
    soldiers, cult = militia.holdings.first(), found(Blueprint("Hidden Cult"))
    tie = table.do(table.gm, "tie_add", faction=militia, other=cult, stance="war", dice="1d4")
    assert "The Militia" not in seen_by(table, table.sam, militia)

    table.do(table.gm, "faction_part_reveal", holding=soldiers, known=True)
    table.do(table.gm, "resource_step", holding=soldiers, by=-1)
    seen = seen_by(table, table.sam, militia) + str(table.lines(table.sam))
    assert "Soldiers</b>, 2d6" in seen
    assert not [
        x for x in ("Brass", "Pay chest", "Keep the peace", "Hidden Cult", "2d4") if x in seen
    ]

    table.do(table.gm, "faction_part_reveal", tie=tie, known=True)
    assert "The Militia → Hidden Cult: at war" in seen_by(table, table.sam, militia)
    log = table.lines(table.sam)
    table.amend("tie_edit", "tie", tie, stance="tense")
    assert (fresh(tie).readers.is_public, table.lines(table.sam)) == (True, log)
    table.do(table.gm, "faction_reveal", faction=cult, known=False)
    assert "Hidden Cult" not in seen_by(table, table.sam, militia)


def test_a_factions_secrets_follow_whoever_plays_its_leader(table, militia, mira):
    """FAC-6."""
    table.do(table.gm, "leader_add_player", faction=militia, actor=mira)
    seen = seen_by(table, table.sam, militia)
    assert "Pay chest" in seen
    assert "Bells." not in seen
    assert "The Militia" not in seen_by(table, table.kit, militia)

    table.amend("character_edit", "character", table.find(Character), player=table.kit)

    assert [Faction.led_by(seat).count() for seat in (table.sam, table.kit)] == [0, 1]
    table.do(table.gm, "character_retire", character=table.find(Character))
    assert not Faction.led_by(table.kit).exists()


def test_strength_is_recorded_with_a_turn_and_undone_with_it(table, militia):
    table.do(table.gm, "resource_step", holding=militia.holdings.last(), by=-2)
    table.do(table.gm, "night_start", here=[table.sam])
    table.do(table.gm, "draft_accept", draft=table.end_night())

    after = sum(source.count * source.size for source in fresh(militia).actor.sources)
    drawn = history(table.gm, [militia])
    assert after > 16
    assert (drawn.labels, drawn.strength[0].values) == (["0", "1", "Now"], [16, after, after])
    table.undo()
    assert history(table.gm, [militia]) is None


def test_darkness_reforged_has_the_page_and_quests_too(reforged):
    gm = reforged.gm
    plan = reforged.do(gm, "plan_add", faction="Water Board", reach=3, text="Flood it", segments=6)
    reforged.do(gm, "clock_tick", clock=plan.clock, by=3)
    reforged.do(gm, "faction_reveal", faction=plan.faction, known=True)
    quest = reforged.do(gm, "quest_add", name="Jam the valves", patron=plan.faction)

    reforged.do(gm, "quest_end", quest=quest, won=True, clock=plan.clock, ticks=-2)

    assert fresh(plan.clock).filled == 1
    assert "Flood it" in seen_by(reforged, gm, plan.faction)
    seen = seen_by(reforged, reforged.sam, plan.faction)
    assert "Jam the valves" in seen
    assert "Flood it" not in seen
    assert "Reach" not in seen
