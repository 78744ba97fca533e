import json
from pathlib import Path

import pytest

from characters.rolldown.checks.models import CALLED, Check
from characters.rolldown.compendium.models import Item
from characters.rolldown.crafting import rules
from characters.rolldown.crafting.models import Project, Recipe
from characters.rolldown.crafting.rules import Strain
from characters.rolldown.rest.models import LongRest
from characters.rolldown.sheet.rules import read_dice
from tests.table import fresh, refused

from .travellers import dice_of, has, pool, traveller

pytestmark = pytest.mark.once

EXAMPLES = json.loads(Path(__file__).with_name("crafting_examples.json").read_text("utf-8"))


def test_each_quality_has_its_clock_its_target_and_its_repair_check():
    """CRAFT-1, CRAFT-9, R38, R40"""
    book = {
        "1d4": (3, 7, (2, 0)),
        "2d4": (3, 7, (5, 1)),
        "1d6": (5, 9, (5, 1)),
        "2d6": (7, 9, (7, 1)),
        "1d8": (10, 11, (9, 2)),
        "2d8": (12, 11, (9, 2)),
        "1d10": (15, 13, (11, 2)),
        **dict.fromkeys(["2d10", "3d10", "2d12", "3d12"], (20, 13, (13, 3))),
    }

    def terms(dice):
        tier = rules.tier_for(rules.Work.MAKE, dice)
        return tier.segments, tier.target, rules.repair_terms(*read_dice(dice))

    assert {dice: terms(dice) for dice, _ in rules.GRADES} == book


def test_the_small_tables():
    """CRAFT-5, CRAFT-8, CRAFT-12, R42"""
    assert [rules.helping_die(dice) for dice in range(5)] == [4, 6, 8, 10, 10]
    assert [rules.doses(spare) for spare in range(8)] == [1, 2, 2, 3, 3, 4, 4, 4]
    strains = [], [Strain.RUSHED], [Strain.FAR_BEYOND], list(Strain)
    assert [rules.raised_minimum(each) for each in strains] == [0, 1, 2, 4]


@pytest.fixture
def smith(table):
    """Might 2d8 and Smithing 1d8, with Steel 2d6 and Tongs 1d6."""
    actor = traveller(table, table.sam, "Smith")
    has(table, actor, "Might", "2d8")
    has(table, actor, "Smithing", "1d8", kind="skill")
    has(table, actor, "Tongs", "1d6", kind="item")
    has(table, actor, "Steel", "2d6", kind="item", consumable=True)
    return actor


def begin(table, actor, **more):
    usual = {"work": "make", "name": "Spear", "dice": "1d6", "stat": "Might"}
    named = {"skill": "Smithing", "tools": "Tongs", "materials": "Steel"}
    usual |= {field: pool(actor, name) for field, name in named.items() if field not in more}
    return table.do(table.sam, "project_begin", actor=actor, **usual | more)


def roll(table, faces):
    call = Check.objects.get(CALLED, archived=False)
    return table.do(table.sam, "check_answer", check=call, faces=faces)


def session(table, project, faces, **choice):
    """The faces are Might's two, Smithing's, the Tongs', Steel's two, and then any more."""
    table.do(table.gm, "project_work", project=project)
    table.do(table.sam, "check_settle", check=roll(table, faces), **choice)
    return fresh(project)


def items(actor, name):
    return actor.pools.filter(name=name, archived=False, kept_for="")


@pytest.mark.parametrize(
    ("name", "work", "dice", "segments"),
    [
        ("repair-leather", "repair", "1d6", 3),
        ("craft-longsword", "make", "1d6", 5),
        ("craft-chainmail-1", "make", "2d6", 7),
    ],
)
def test_a_worked_session_fills_its_clock_and_wears_its_dice(table, name, work, dice, segments):
    """CRAFT-2, CRAFT-3, CRAFT-4, R40. Where the book miscounts, the true count is expected."""
    case, actor = EXAMPLES[name], traveller(table, table.sam)
    armour = has(table, actor, "Armour", "1d6", 4, kind="item")
    pools = {}
    for each in case["pools"]:
        kind = {"stat": None, "materials": "item"}.get(each["kind"], each["kind"])
        pools[each["kind"]] = has(table, actor, each["name"], each["dice"], kind=kind)
    materials = pools.pop("materials")
    terms = {"skill": pools["skill"], "tools": pools["item"], "materials": materials}
    project = begin(table, actor, work=work, dice=dice, item=armour, **terms)
    call = table.do(table.gm, "project_work", project=project)
    in_turn = sorted(case["pools"], key=lambda each: each["kind"] == "materials")
    faces = [face for each in in_turn for face in each["faces"]]

    table.do(table.sam, "check_roll", actor=actor, call=call, faces=faces, **pools)
    table.do(table.sam, "check_settle", check=call)

    clock = fresh(project).clock
    assert (call.target, clock.segments, clock.filled) == (case["target"], segments, case["groups"])
    sizes = dict(actor.pools.values_list("name", "size"))
    assert [sizes[each["name"]] for each in in_turn] == [each["after"] for each in in_turn]
    assert (sizes["Armour"], fresh(project).archived) == (
        (6, True) if work == "repair" else (4, False)
    )


def test_an_evenings_work_with_a_friends_help_puts_a_spear_on_the_sheet(table, smith):
    """CRAFT-4, CRAFT-8, R39"""
    friend, third = traveller(table, table.kit, "Friend"), traveller(table, table.kit, "Third")
    has(table, friend, "Armoury", "2d4", kind="skill")
    wits = has(table, smith, "Wits", "1d8", 4)
    project = begin(table, smith)
    assert "Steel" not in [source.name for source in smith.sources]

    def evening(actor, **choices):
        idle = {"task": "scout", "meal": "rations", "moment": "recover", "pursuit": project}
        table.do(table.gm, "evening_spend", actor=actor, **idle | choices)

    rest = table.do(table.gm, "camp_make", site="secure", actors=[smith, friend, third], scouting=6)
    evening(friend, skill=pool(friend, "Armoury"))
    with refused("one helper already"):
        evening(third)
    evening(third, pursuit="")
    evening(smith, instead="moment", recover=[wits])
    assert not items(friend, "Scouted ground"), "helping takes the place of making camp"
    assert dice_of(smith, "Wits", "Help from Friend") == ["1d4", "1d8"]
    check = roll(table, (8, 8, 8, 6, 6, 6, 8))
    assert check.foretold == "Spear: 3 of 5"
    assert not fresh(rest).over
    table.do(table.sam, "check_settle", check=check)
    assert fresh(rest).over
    assert pool(smith, "Smithing").uses == 0

    session(table, project, (8, 8, 8, 6, 6, 1))

    assert [each.source.dice for each in items(smith, "Spear")] == ["1d6"]
    assert items(smith, "Steel").get().source.dice == "2d4"
    helper = pool(friend, "Armoury")
    assert (pool(smith, "Smithing").uses, helper.uses, helper.half_use) == (1, 0, True)
    table.undo()
    assert not items(smith, "Spear")
    assert not fresh(project).archived


def test_fruitless_sessions_build_momentum_that_only_this_project_gets(table, smith):
    """CRAFT-5, CRAFT-6, R25"""
    project = begin(table, smith, strains=["intricate", "far_beyond"])
    assert project.minimum == 3
    declared = table.last_event()
    table.do(table.gm, "project_work", project=project)
    with refused("has begun since"):
        table.undo(event=declared)
    table.undo()
    table.amend("project_edit", "project", project, target=30)

    session(table, project, (2,) * 6)
    assert dice_of(smith, "Lessons learned") == ["1d4"]
    session(table, project, (2,) * 7)
    table.do(table.gm, "scene_begin", name="Morning")

    assert dice_of(smith, "Lessons learned") == ["1d6"]
    assert "Lessons learned" not in [source.name for source in smith.sources]
    table.amend("project_edit", "project", project, filled=5)
    assert items(smith, "Spear")
    assert not smith.pools.filter(name="Lessons learned", archived=False)


def test_a_botch_costs_what_the_crafter_chooses(table, smith):
    """CRAFT-6, R7"""
    project = begin(table, smith)
    table.amend("project_edit", "project", project, target=20, filled=2)
    table.do(table.gm, "project_work", project=project)
    check = roll(table, (1, 2, 2, 2, 2, 2))
    with refused("Choose what the botch costs"):
        table.do(table.sam, "check_settle", check=check)

    def after(setback):
        table.do(table.sam, "check_settle", check=check, setback=setback)
        now = fresh(project)
        seen = (
            *dice_of(smith, "Might", "Steel", "Tongs"),
            now.clock.filled,
            now.next_target,
            now.mishap,
        )
        table.undo()
        return seen

    assert after("waste") == ("2d6", "2d4", "1d6", 2, 20, False)
    assert after("tools") == ("2d6", "2d6", "1d4", 2, 20, False)
    assert after("progress") == ("2d6", "2d6", "1d6", 1, 20, False)
    assert after("contamination") == ("2d6", "2d6", "1d6", 2, 22, False)
    assert after("mishap") == ("2d6", "2d6", "1d6", 2, 20, True)

    table.do(table.sam, "check_settle", check=check, setback="frustration")
    table.do(table.gm, "camp_make", site="secure", actors=[smith], scouting=0)
    assert "Work on Spear" not in table.read(table.sam, "command", "evening_spend", actor=smith.key)
    table.do(table.gm, "camp_hurry", rest=table.find(LongRest))
    assert not fresh(project).hindrance

    rest = table.do(table.gm, "camp_make", site="secure", actors=[smith], scouting=0, override=True)
    idle = {"task": "scout", "meal": "rations", "moment": "recover"}
    table.do(table.sam, "evening_spend", actor=smith, pursuit=project, instead="sleep", **idle)
    wits = has(table, smith, "Wits", "1d8", 4)
    table.do(table.gm, "camp_hurry", rest=rest)  # Past the roll, and with no sleep.
    assert (fresh(rest).over, fresh(wits).size) == (True, 4)
    assert not Check.objects.filter(CALLED, archived=False)


def test_work_waits_for_new_materials_and_abandoning_it_leaves_scrap(table, smith):
    """CRAFT-3, CRAFT-7, R38, R41"""
    has(table, smith, "Steel", "2d6", 4)
    project = session(table, begin(table, smith), (8, 8, 2, 2, 1, 2))
    with refused("materials are used up"):
        table.do(table.gm, "project_work", project=project)
    superior = Item.named(table.sam, "Superior materials")
    with refused("costs 40 in coin"):
        table.do(table.sam, "project_supply", project=project, materials=superior)
    table.set(smith, money=50)
    table.do(table.sam, "project_supply", project=project, materials=superior)
    table.do(table.gm, "project_work", project=project)
    with refused("not yours"):
        table.do(table.kit, "project_abandon", project=project)

    table.do(table.sam, "project_abandon", project=project)

    gear = {each.name: each.dice for each in fresh(smith).sources if each.kind == "item"}
    assert gear == {"Tongs": "1d6", "Scrap worth 10 coin": "1d4"}
    assert fresh(smith).money == 10
    assert not Check.objects.filter(CALLED, archived=False)


def test_a_modified_item_keeps_its_dice_or_is_destroyed_and_magic_needs_approval(table, smith):
    """CRAFT-10, CRAFT-11"""
    fine = has(table, smith, "Rapier", "1d8", kind="item")
    with refused("finer than Professional"):
        begin(table, smith, work="modify", item=fine)
    sword = has(table, smith, "Sword", "2d6", kind="item")
    terms = {"work": "modify", "name": "Flaming sword", "dice": "2d4", "effect": "It burns"}
    project = begin(table, smith, item=sword, magical=True, **terms)
    table.do(table.gm, "project_abandon", project=project)  # Refused, and so the sword is whole.
    project = begin(table, smith, item=sword, magical=True, **terms)
    with refused("GM's approval"):
        table.do(table.gm, "project_work", project=project)
    table.do(table.gm, "project_approve", project=project, conditions="A live coal")

    session(table, project, (8, 8, 8, 6, 6, 1))
    made = items(smith, "Flaming sword").get()
    assert (made.source.dice, made.effect) == ("2d6", "It burns")

    club = has(table, smith, "Club", "1d4", kind="item")
    assert session(table, begin(table, smith, item=club, **terms), (8, 8, 8, 6, 1, 1, 1)).archived
    assert fresh(club).archived
    assert items(smith, "Flaming sword").count() == 1


def test_a_known_recipe_is_easier_and_spare_segments_are_doses(table, smith):
    """CRAFT-2, CRAFT-12, R42"""
    workshop = Item.named(table.sam, "Professional workshop")
    project = begin(
        table, smith, work="batch", name="Salve", dice="2d4", known=True, tools=workshop
    )
    assert project.target == 5

    session(table, project, (8, 8, 8, 5, 5, 5, 5))

    assert [each.consumable for each in items(smith, "Salve")] == [True] * 3  # 7 groups, less 3.
    assert not items(smith, "Professional workshop")


def test_one_check_repairs_a_friends_exhausted_gear(table, smith):
    """CRAFT-9, R40"""
    mail = has(table, traveller(table, table.kit, "Friend"), "Mail", "2d8", 0, kind="item")

    def attempt(faces):
        terms = {"item": mail, "stat": "Might", "skill": pool(smith, "Smithing")}
        call = table.do(table.sam, "item_repair", actor=smith, **terms)
        assert (call.target, call.minimum) == (9, 2)
        with refused("skill that would make"):
            table.do(table.sam, "check_roll", actor=smith, call=call, stat=pool(smith, "Might"))
        given = {
            "stat": pool(smith, "Might"),
            "skill": terms["skill"],
            "item": pool(smith, "Tongs"),
        }
        table.do(table.sam, "check_roll", actor=smith, call=call, faces=faces, **given)
        table.do(table.sam, "check_settle", check=call)
        return fresh(mail).source.dice

    assert [attempt((5, 5, 2, 2)), attempt((5, 5, 5, 5))] == ["exhausted", "2d8"]


def test_the_books_four_projects_have_their_printed_terms(table, smith):
    """CRAFT-1"""
    names = "Leather armour repair", "Longsword", "Chainmail", "Flaming sword"
    assert [Recipe.named(table.sam, name).summary for name in names] == [
        "Simple · 3 segments at 7",
        "Common · 5 segments at 9",
        "Professional · 7 segments at 9",
        "Masterwork · 12 segments at 11",
    ]
    with refused("Name what you are making.*Choose the materials"):
        begin(table, smith, name="", materials="")
    assert not Project.objects.exists()
