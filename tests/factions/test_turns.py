"""FAC-5: a faction's off-screen actions. A leader rolls 2d8 + 2d6, and then resources."""

from dataclasses import replace
from random import Random
from unittest.mock import patch

from characters.rolldown.sheet.rules import Kind, Source
from factions.briefing.rules import Review, Slot
from factions.turns import rules
from meanwhile.demo.stage import LoadedDice

FACTION = {
    "name": "Velvet Guild",
    "leader": "Vex",
    "arc": "Take the docks",
    "step": "Burn the depot",
    "portent": "Smoke over the water.",
    "people": "Thieves",
    "people_dice": "3d6",
    "means": "Informants",
    "means_dice": "2d6",
    "sway": "Stockpile",
    "sway_dice": "2d4",
}


def guild(sizes=(6, 6, 4), leaders=("Vex",), filled=0, steps=1, name="Guild"):
    resources = zip(
        ("Thieves", "Informants", "Stockpile"), (3, 2, 2), sizes, (6, 6, 4), strict=True
    )
    return rules.Faction(
        name,
        name,
        leaders,
        tuple(Source(n, n, Kind.RESOURCE, count, size, best) for n, count, size, best in resources),
        (rules.Step("step", "Docks", "Burn the depot", "Smoke.", "clock", filled),) * steps,
    )


def turn(faction, faces=()):
    dice = LoadedDice(faces)
    with patch.object(Slot, "dice", lambda _, roll: Random(0) if "portent" in roll else dice):
        return rules.play((faction,), Review(""))


def changes(item):
    return [effect.describe() for effect in item.effects]


def test_the_margin_fills_the_step_and_a_1_depletes_the_resource_that_showed_it():
    # 8+1, 5+4 and 6+3 reach 9; the remaining 2, 2 and 2 do not.
    action, rest = turn(guild(), (8, 5, 4, 6, 3, 2, 2, 1, 2))

    assert changes(action) == ["Burn the depot: 0 → 2 of 3", "Informants: 2d6 → 2d4"]
    assert changes(rest) == ["Informants: 2d4 → 2d6"]
    assert "Burn" not in action.portent


def test_filling_the_clock_finishes_the_step_with_its_own_portent_and_loses_the_surplus():
    (action,) = turn(guild(filled=2), (8, 8, 6, 6, 6, 6, 6, 6, 6))

    assert changes(action) == ["Burn the depot: 2 → 3 of 3", "Step done: Burn the depot"]
    assert action.portent == "Smoke."


def test_a_botch_costs_the_best_resource_another_step_and_the_last_is_never_rolled():
    faction = guild()

    action, _ = turn(replace(faction, resources=faction.resources[:2]), (1,) * 7)

    assert changes(action) == ["Thieves: 3d6 → 3d4", "Thieves: 3d4 → exhausted"]
    assert "Informants" not in {face.note for bunch in action.dice for face in bunch.faces}


def test_an_exhausted_resource_is_replenished_before_the_arc_a_step_for_each_group():
    action, rest = turn(guild(sizes=(4, 0, 4)), (7, 8, 2, 2))

    assert changes(action) == ["Informants: exhausted → 2d4", "Thieves: 3d4 → 3d6"]
    assert changes(rest) == ["Informants: 2d4 → 2d6"]


def test_each_leader_acts_and_an_arc_is_tried_once_a_turn():
    first, second = turn(guild(leaders=("Vex", "Moth")), (3,) * 9)

    assert (first.order[:3], second.order) == ("Vex", "Moth has nothing to do")


def test_the_faction_with_more_leaders_goes_first():
    world = (guild(name="Old"), guild(name="Large", leaders=("A", "B")))

    assert rules.play(world, Review("any"))[0].subject == "Large"


def test_a_faction_with_nothing_left_takes_no_turn():
    (item,) = turn(guild(sizes=(0, 0, 0)))

    assert (item.order, item.effects) == ("No turn", ())
