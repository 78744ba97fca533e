import pytest

from characters.rolldown.builder.ready_made import ReadyMade
from characters.rolldown.builder.rules import Build, Choice
from characters.rolldown.compendium.models import Archetype
from characters.rolldown.house.models import HouseRules
from characters.rolldown.sheet.rules import Kind
from tests.table import client_for, refused

from .travellers import dice_of, pool, traveller


def build(stat_advances, skills):
    stats = [Choice(Kind.STAT, "Stat", (1, 6))] * stat_advances
    return Build((*stats, *(Choice(Kind.SKILL, "Skill", dice) for dice in skills)), 30)


@pytest.mark.once
def test_the_books_broad_build_is_legal_and_its_deep_one_is_mispriced():
    """XP-11, R37: build-broad and build-deep."""
    broad, deep = build(3, [(1, 4)] * 4), build(2, [(1, 8), (1, 10)])

    assert (broad.spent, broad.problems) == (30, [])
    assert deep.spent == 38
    assert deep.problems == [
        "Skill 1d10 is too much: a skill starts within 2 dice and d8.",
        "That is 8 XP over the 30 that a character gets.",
    ]


def test_a_new_character_has_three_relationships_a_free_arc_and_keeps_unspent_xp(table):
    """XP-11, R37"""
    arc = {"title": "Home", "opening": "Leave", "climax": "Return"}

    hero = traveller(table, table.sam, might="2d6", skill_0="Sword", relationship_0="Kit", **arc)

    assert dice_of(hero, "Might", "Grit", "Sword") == ["2d6", "1d4", "1d4"]
    assert dice_of(hero, "Kit", "An old friend", "An acquaintance") == ["1d8", "1d6", "1d4"]
    assert pool(hero, "Kit").present
    assert (hero.xp, hero.arcs.get().step.text) == (30 - 12 - 3, "Leave")


def test_in_solo_play_no_relationship_is_with_the_party(table):
    """XP-11"""
    assert not any(each.present for each in traveller(table, table.sam, solo="on").sources)


def test_every_ready_made_character_spends_exactly_thirty(table):
    cast = [ReadyMade.of(entry) for entry in Archetype.visible_to(table.sam)]
    assert len(cast) == 5
    for ready in cast:
        actor = table.do(table.sam, "rolldown_character_add", **ready.as_form(table.sam))
        assert [entry.amount for entry in actor.xp_entries.all()] == [30, -30], ready.name


@pytest.mark.parametrize(
    ("form", "reason"),
    [
        ({"might": "4d4"}, "a stat starts within 3 dice and d8"),
        ({"might": "1d10"}, "a stat starts within 3 dice and d8"),
        ({"might": "3d8", "grit": "2d6"}, "6 XP over the 30"),
        ({"skill_0": "Sword", "skill_3": "sword"}, "on the sheet already"),
        ({"title": "Home"}, "needs all three lines"),
    ],
)
def test_an_illegal_build_is_refused_with_the_reason(table, form, reason):
    with refused(reason):
        traveller(table, table.sam, override="on", **form)


def test_the_gm_can_override_the_caps_and_the_log_says_so(table):
    hero = traveller(table, table.gm, might="4d12", override="on")

    assert (dice_of(hero, "Might"), hero.xp) == (["4d12"], 0)
    assert any("overrode a rule: Might 4d12" in line for line in table.lines(table.sam))


def test_the_running_budget_follows_the_house_rule_before_there_is_a_name(table):
    """H4"""
    table.set(table.find(HouseRules), starting_xp=40)
    url = table.url("preview", "rolldown_character_add")

    shown = client_for(table.sam.user).post(url, {"wits": "2d8", "skill_0": "Maps", "grit": "?"})

    assert "21 of 40 XP spent" in shown.text
