import pytest

from campaigns.core.refusal import Refused
from characters.rolldown.checks import rules
from characters.rolldown.checks.models import Check, Difficulty
from characters.rolldown.sheet.models import Pool
from characters.rolldown.sheet.rules import STATS, Kind, Source, read_dice
from meanwhile.demo.stage import LoadedDice
from tests.table import fresh, refused

# The book's attack on a goblin: Might, Sword, Zweihander, Sister and Guided Strike.
GOBLIN_ATTACK = (5, 7, 8, 1, 5, 3, 2, 5, 4, 1, 12)


@pytest.fixture
def hero(table):
    sheet = {stat.lower(): "3d8" for stat in STATS}
    sheet |= {"skill": "Sword", "item": "Zweihander", "relationship": "Sister"}
    sheet |= {"skill_dice": "d10", "item_dice": "2D6", "relationship_dice": "4 d 6"}
    actor = table.do(table.sam, "rolldown_character_add", name="Hero", **sheet)
    table.do(table.sam, "pool_add", actor=actor, kind="buff", name="Guided Strike", dice="1d12")
    table.amend("difficulty_set", "difficulty", table.find(Difficulty), minimum=2)
    return actor


def attack(table, hero, faces=GOBLIN_ATTACK, **more):
    named = {"stat": "Might", "skill": "Sword", "item": "Zweihander", "relationship": "Sister"}
    slots = {slot: table.find(Pool, name=name) for slot, name in named.items()}
    buffs = [table.find(Pool, kind="buff")]
    return table.do(table.sam, "check_roll", actor=hero, faces=faces, buffs=buffs, **slots | more)


def worn(hero):
    return {pool.name: pool.size for pool in hero.pools.all() if pool.size != pool.maximum}


def test_the_goblin_attack_makes_six_groups_for_a_margin_of_four(table, hero):
    """DICE-1, DICE-2, DICE-3"""
    result = attack(table, hero).result

    assert (len(result.groups), result.margin, result.succeeded) == (6, 4, True)
    drawn = sorted((face.note, face.shows) for bunch in result.bunches for face in bunch.faces)
    assert [shows for source, shows in drawn if source == "Sister"] == ["1", "2", "4", "5"]


def test_applying_steps_down_each_source_that_showed_a_1_and_fills_the_clock(table, hero):
    """DICE-4, DICE-5"""
    clock = table.clock()
    check = attack(table, hero, clock=clock)
    assert worn(hero) == {}

    table.do(table.sam, "check_settle", check=check)

    assert worn(hero) == {"Sword": 8, "Sister": 4}
    assert fresh(clock).filled == 4


def test_undo_returns_a_check_to_rolled_with_the_same_dice(table, hero):
    check = attack(table, hero)
    table.do(table.sam, "check_settle", check=check)

    table.undo(table.sam)

    assert (worn(hero), fresh(check).state) == ({}, Check.State.ROLLED)
    assert fresh(check).result == check.result


def test_many_1s_cost_one_step_and_a_d4_is_then_exhausted(table, hero):
    """DICE-5"""
    table.set(table.find(Pool, name="Sister"), size=4)

    table.do(table.sam, "check_settle", check=attack(table, hero, (2,) * 6 + (1,) * 4 + (2,)))

    assert worn(hero) == {"Sister": 0}
    with refused("Relationship"):
        attack(table, hero)


def source(kind=Kind.STAT, count=2, size=6):
    return Source("key", "Might", kind, count, size, 6)


@pytest.mark.parametrize(
    ("faces", "minimum", "succeeded", "margin"),
    [((3, 3), 0, False, 0), ((3, 4), 0, True, 1), ((3, 4), 1, True, 0), ((3, 4), 2, False, 0)],
)
def test_success_takes_one_group_or_the_minimum(faces, minimum, succeeded, margin):
    """DICE-3"""
    result = rules.read(rules.throw([source()], LoadedDice(faces)), 7, minimum)

    assert (result.succeeded, result.margin) == (succeeded, margin)


@pytest.mark.parametrize(
    ("sources", "message"),
    [
        ([source(), source()], "room for one stat"),
        ([source(size=0)], "Might is exhausted"),
        ([], "at least one source"),
        ([source(Kind.BUFF, 12)] * 6, "That is 72 dice"),
    ],
)
def test_an_illegal_pool_is_refused(sources, message):
    """DICE-1"""
    with pytest.raises(Refused, match=message):
        rules.throw(sources, LoadedDice(()))


@pytest.mark.parametrize(
    ("text", "message"), [("2d7", "no d7"), ("0d6", "1 to 12"), ("two", "like 2d6")]
)
def test_dice_that_a_sheet_cannot_hold_are_explained(text, message):
    with pytest.raises(Refused, match=message):
        read_dice(text)
