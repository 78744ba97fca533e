"""From the roll screen to Apply."""

import pytest
from bs4 import BeautifulSoup

from characters.rolldown.checks.models import Check, SavedPool
from tests.table import client_for, fresh, refused

from .support import Hero, set_difficulty, set_house_rules

EVERYTHING = ("Might", "Sword", "Zweihander", "Sister", "Guided Strike")
GOBLIN_ATTACK = (5, 7, 8, 1, 5, 3, 2, 5, 4, 1, 12)


def test_one_apply_depletes_and_fills_the_clock_and_undo_keeps_the_dice(table, hero):
    """DICE-1, DICE-2, DICE-4, DICE-5"""
    set_difficulty(table, minimum=2)
    clock = table.clock()
    check = hero.roll(*EVERYTHING, faces=GOBLIN_ATTACK, clock=clock)
    assert hero.worn() == {}
    with refused("Apply Hero's last roll first"):
        hero.roll("Might")

    hero.apply(check)
    assert (hero.worn(), fresh(clock).filled) == ({"Sword": 8, "Sister": 4}, 4)

    table.undo(table.sam)
    assert (hero.worn(), fresh(clock).filled, hero.momentum()) == ({}, 0, [])
    assert (fresh(check).state, fresh(check).result) == (Check.State.ROLLED, check.result)


def test_only_a_characters_player_or_the_gm_touches_their_check(table, hero):
    with refused("not yours to play"):
        hero.roll("Might", by=table.kit)
    check = hero.roll("Might")

    for command, data in [("check_settle", {}), ("check_choose", {"outcome": "safest"})]:
        with refused("not yours to play"):
            table.do(table.kit, command, check=check, **data)


def test_a_paced_stat_survives_a_1_and_a_pushed_item_is_damaged_for_good(table, hero):
    """DICE-6, DICE-7, GEAR-3"""
    check = hero.roll("Might", "Zweihander", effort={"Might": -1, "Zweihander": 1}, faces=(1, 7, 3))
    assert check.result.hand.faces == (1, 7, 3, 6)

    hero.apply(check)
    assert (hero["Might"].size, hero["Zweihander"].size, hero["Zweihander"].maximum) == (8, 4, 4)

    hero.apply(hero.roll("Zweihander", effort={"Zweihander": 1}, faces=(3,)))
    assert hero["Zweihander"].archived
    assert "Zweihander 2d4 → destroyed" in " ".join(table.lines(table.kit))


def test_a_botch_takes_a_step_from_a_source_that_was_used_and_still_stands(table, hero):
    """DICE-8"""
    table.set(hero["Sword"], size=4)
    check = hero.roll("Might", "Sword", "Guided Strike", faces=(1, 1, 1, 1, 2))

    for wrong in ("", hero["Sword"], hero["Guided Strike"], hero["Wits"]):
        with refused("one more step. Choose from Might"):
            hero.apply(check, botch=wrong)
    hero.apply(check, botch=hero["Might"])

    assert hero.worn() == {"Might": 4, "Sword": 0}
    with refused("Sword is exhausted"):
        hero.roll("Sword")


def test_a_botch_with_nothing_left_standing_still_applies(table, hero):
    """DICE-8"""
    table.set(hero["Sword"], size=4)

    hero.apply(hero.roll("Sword", faces=(1,)))

    assert hero.worn() == {"Sword": 0}


def test_buffs_and_debuffs_wear_off_unless_they_recharge(hero):
    """DICE-10, DICE-11"""
    hero.give("Courage", "1d4", "buff")
    hero.give("Amulet", "1d4", "buff", rechargeable=True)
    hero.give("Sprain", "2d4", "debuff")

    check = hero.roll("Might", "Courage", "Amulet", faces=(8, 7, 3, 1, 1, 1, 4))
    hero.apply(check)

    assert [demand.need for demand in check.result.hand.demands] == [5]
    assert check.result.groups == 2
    assert [hero[name].archived for name in ("Courage", "Amulet", "Sprain")] == [True, False, True]


def test_the_house_rule_makes_each_debuff_die_a_target(table, hero):
    """DICE-11"""
    set_house_rules(table, debuff_targets="per_die")
    hero.give("Sprain", "2d4", "debuff")

    assert hero.roll("Might", faces=(8, 7, 7, 2, 3)).result.groups == 1


def test_hindrance_attaches_itself_until_the_hero_is_unconscious(table, hero):
    """STAT-3"""
    for stat in ("Grit", "Wits"):
        table.set(hero[stat], size=0)
    check = hero.roll("Sword", faces=(3, 1, 6))
    assert [each.source.dice for each in check.result.hand.contested] == ["2d6"]
    hero.apply(check)
    assert hero["Sword"].size == 8  # The 6 was left uncovered.

    for stat in ("Finesse", "Presence"):
        table.set(hero[stat], size=0)
    with refused("Hero is unconscious"):
        hero.roll("Might", override="on")
    assert hero.roll("Might", by=table.gm, override="on").state == Check.State.ROLLED


def test_the_gm_can_put_two_stats_in_a_pool_and_the_log_says_so(table, hero):
    """DICE-1"""
    with refused("room for one stat"):
        hero.roll("Might", by=table.gm, extras=[hero["Wits"]])

    check = hero.roll("Might", by=table.gm, extras=[hero["Wits"]], override="on")

    assert check.result.hand.size == 6
    assert "overrode a rule: A pool has room for one stat." in table.lines(table.sam)


@pytest.mark.parametrize(
    ("name", "paced", "pushed", "rule", "faces"),
    [
        ("Might", 0, 3, "push half of Might at most", (8, 8, 8)),
        ("Might", 1, 1, "paced or pushed, but not both", (2, 8)),
        ("Sister", 2, 0, "paced or pushed, not Sister", (2, 2)),
    ],
)
def test_only_the_gm_can_override_an_illegal_pace_or_push(
    table, hero, name, paced, pushed, rule, faces
):
    """DICE-6, DICE-7"""
    bend = {f"paced_{hero[name].key}": paced, f"pushed_{hero[name].key}": pushed}
    for seat, offered in [(table.gm, True), (table.sam, False)]:
        screen = table.read(seat, "command", "check_roll", actor=hero.actor.key)
        assert all(field in screen for field in bend) == offered
    url = table.url("preview", "check_roll")
    assert "Success" in client_for(table.gm.user).post(url, hero.pool(name) | bend).text
    with refused(rule):
        hero.roll(name, by=table.gm, **bend)

    check = hero.roll(name, by=table.gm, override="on", faces=(2, 2), **bend)

    assert check.result.hand.faces == faces
    assert any(rule in line for line in table.lines(table.sam))


def test_rolling_again_leaves_out_what_the_gm_allowed_once(table, hero):
    bend = {"extras": [hero["Wits"]], f"paced_{hero['Sister'].key}": 2, "override": "on"}
    hero.apply(hero.roll("Might", "Sister", by=table.gm, faces=[5] * 8, **bend))

    own = table.do(table.sam, "check_repeat", actor=hero.actor).result.hand.own

    assert [(each.source.name, each.paced) for each in own] == [("Might", 0), ("Sister", 0)]


def test_again_names_only_what_it_would_roll(table, hero):
    hero.apply(hero.roll("Might", "Sword", faces=[5] * 4))
    table.set(hero["Sword"], size=0)
    assert "<small>Might</small>" in table.read(table.sam, "panel", "checks")

    table.set(hero["Might"], size=0)
    assert "Again" not in table.read(table.sam, "panel", "checks")


def test_handing_a_pushed_item_over_does_not_spare_it(table, hero):
    """GEAR-3"""
    friend, sword = Hero(table, "Friend", table.kit), hero["Zweihander"]
    check = hero.roll("Zweihander", effort={"Zweihander": 1}, faces=(3,))
    table.do(table.sam, "gear_pass", actor=hero.actor, taker=friend.actor, items=[sword])

    hero.apply(check)

    assert fresh(sword).maximum == 4


def test_a_ruling_is_not_undone_from_under_an_applied_roll(table, hero):
    check = hero.roll("Might", faces=(5, 5, 5))
    table.amend("check_rule", "check", check, target=5)
    ruling = table.last_event()
    hero.apply(check)

    with refused("has been applied since"):
        table.undo(event=ruling)
    table.undo()
    table.undo(event=ruling)

    assert fresh(check).result.groups == 1


def test_the_result_says_that_a_house_rule_chose_who_pays_until_the_gm_does(table, hero):
    """DICE-12"""
    set_difficulty(table, contested="1d20")
    check = hero.roll("Might", "Sword", faces=(2, 2, 2, 2, 20))
    assert "House rule" in table.read(table.sam, "panel", "checks")

    table.amend("check_rule", "check", check, toll_0=hero["Might"].key)

    assert "House rule" not in table.read(table.sam, "panel", "checks")


def earn(table, hero, faces):
    check = hero.roll("Might", faces=faces)
    table.do(table.sam, "check_choose", check=check, outcome="momentum")
    hero.apply(check)


@pytest.mark.parametrize(("rule", "kept"), [("stack", [4, 6, 10]), ("best_only", [10])])
def test_momentum_is_kept_by_the_house_rule_until_the_scene_ends(table, hero, rule, kept):
    """DICE-9"""
    set_house_rules(table, momentum=rule)
    for faces in [(7, 4, 4), (8, 8, 4), (7, 4, 3)]:
        earn(table, hero, faces)
    assert hero.momentum() == kept

    table.do(table.gm, "scene_begin", name="The ferry")

    assert hero.momentum() == []
    assert table.lines(table.kit)[-1] == "began the scene “The ferry”. Momentum is gone for Hero"


def test_a_scenes_hazard_and_unapplied_momentum_end_with_it(table, hero):
    """DICE-9, DICE-12"""
    set_difficulty(table, contested="D4")
    check = hero.roll("Might", "Guided Strike", faces=(8, 2, 2, 12, 1))
    table.do(table.sam, "check_choose", check=check, outcome="momentum")

    table.do(table.gm, "scene_begin", name="The ferry")
    hero.apply(check)

    assert (len(check.result.hand.contested), hero.momentum()) == (1, [])
    assert hero.roll("Might").result.hand.contested == ()


def test_dice_regrouped_by_hand_are_what_apply_uses(table, hero):
    """DICE-3, DICE-9"""
    clock = table.clock()
    check = hero.roll("Might", "Sword", faces=(8, 7, 2, 9), clock=clock)
    spots = {"die_0": "group-0", "die_1": "group-0", "die_2": "group-3", "die_3": "group-1"}
    with refused("A die went astray"):
        table.do(table.sam, "check_regroup", check=check, **spots | {"die_3": "cover-0"})

    table.do(table.sam, "check_regroup", check=check, **spots)
    assert fresh(check).state == Check.State.GROUPED
    hero.apply(check)

    assert (fresh(clock).filled, hero.momentum()) == (2, [6])


def test_a_saved_pool_keeps_its_pacing_and_takes_up_momentum_but_never_pushes(table, hero):
    effort = {"Might": -1, "Zweihander": 1}
    hero.apply(hero.roll(*EVERYTHING[:3], effort=effort, save_as="Hew", faces=(7, 7, 7, 2)))
    table.set(hero["Sword"], size=0)
    hero.give("Momentum", "1d6", "buff", momentum=True)

    check = table.do(table.sam, "check_repeat", actor=hero.actor, saved=table.find(SavedPool))

    assert [(each.source.name, each.paced, each.pushed) for each in check.result.hand.own] == [
        ("Might", 1, 0),
        ("Zweihander", 0, 0),
        ("Momentum", 0, 0),
    ]


def test_rolling_again_works_on_the_same_clock(table, hero):
    """DICE-4"""
    clock = table.clock()
    hero.apply(hero.roll("Wits", faces=(7, 7, 2), clock=clock))

    hero.apply(table.do(table.sam, "check_repeat", actor=hero.actor, faces=(7, 2, 2)))

    assert fresh(clock).filled == 3


def test_real_dice_are_typed_as_faces_with_the_debuff_last(hero):
    hero.give("Sprain", "1d4", "debuff")
    with refused("has 5 dice, and you typed 4 faces"):
        hero.roll("Might", "Sword", real="7 1 3 0")

    hand = hero.roll("Might", "Sword", real="7, 1, 3, 0 and 2").result.hand

    assert (hand.faces, hand.debuffs[0].faces) == ((7, 1, 3, 10), (2,))


def test_real_dice_reported_as_totals_get_the_same_bookkeeping(table, hero):
    clock = table.clock()
    check = hero.roll("Might", "Sword", real="2 groups, a 1 on Sword", clock=clock)
    table.do(table.sam, "check_correct", check=check, real="3 groups, a 1 on Might, d4 momentum")

    hero.apply(check)

    assert (hero.worn(), fresh(clock).filled, hero.momentum()) == ({"Might": 6}, 3, [4])


def test_the_roll_screen_shows_what_pacing_and_pushing_change(table, hero):
    """DICE-6, DICE-7"""

    def preview(*names, **effort):
        url, data = table.url("preview", "check_roll"), hero.pool(*names, effort=effort)
        page = BeautifulSoup(client_for(table.sam.user).post(url, data).text, "html.parser")
        return " ".join(page.text.split())

    assert "Success40% Botch10%" in preview("Sword")
    assert "Might 2% (was 33%)" in preview("Might", Might=-1)
    assert "Zweihander → 2d4, d4 at best from now on" in preview("Zweihander", Zweihander=1)
    assert preview() == "Choose at least one source of dice."
