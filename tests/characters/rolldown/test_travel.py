from itertools import count
from random import Random

import pytest

from campaigns.core.refusal import Refused
from campaigns.schedule.days import today
from characters.rolldown.checks.models import CALLED, Check
from characters.rolldown.compendium.models import Market
from characters.rolldown.hazards.models import Exposure, Hazard
from characters.rolldown.hazards.rules import steps_rested
from characters.rolldown.rest.models import EncounterDie, LongRest, Watch
from characters.rolldown.travel import rules
from characters.rolldown.travel.models import Terrain
from characters.rolldown.travel.rules import Finds, Pace
from tests.factions.test_cadence import FACTION, owed
from tests.table import fresh, refused

from .checks.support import set_house_rules
from .travellers import dice_of, has, pool, traveller

pytestmark = pytest.mark.once


def test_pace_moves_the_encounter_die_within_d4_to_d12():
    """TRV-1, R43"""
    paces = Pace.SLOW, Pace.NORMAL, Pace.FORCED
    sizes = [[rules.encounter_die(country, pace) for pace in paces] for country in (4, 8, 12)]
    assert sizes == [[6, 4, 4], [10, 8, 6], [12, 12, 10]]


def test_sleep_eases_exhaustion_unless_the_day_was_a_march():
    """TRV-5, R46"""
    nights = [(False, False), (True, False), (False, True), (True, True)]
    assert [steps_rested(marched=m, completely=c) for m, c in nights] == [1, 0, 2, 2]


def test_five_groups_allow_one_windfall():
    """TRV-8, R48"""
    plan = rules.suggest_finds(5, {"a": 0, "b": 1}, dry=True)
    plan.require_within(5)
    assert (plan.water, plan.rations) == (True, {"a": 4, "b": 2})
    with pytest.raises(Refused, match="It takes 5 groups"):
        Finds({"a": 0}, windfall=rules.SPRING).require_within(4)


@pytest.fixture
def hero(table):
    actor = traveller(table, table.sam)
    table.set(actor, rations=9, water=9)
    for stat in ("Grit", "Wits", "Intellect"):
        has(table, actor, stat, "4d20")
    return actor


def set_out(table, *actors, terrain="Plains", **more):
    usual = {"destination": "Hulk", "distance": 3, "pace": "normal", "site": "secure"}
    terms = usual | {"sheets": "workers", "terrain": Terrain.named(table.gm, terrain)} | more
    return table.do(table.gm, "journey_begin", actors=list(actors), **terms)


def go(table, journey, **more):
    table.do(table.gm, "journey_travel", journey=journey, **more)
    return fresh(journey)


def answer(table, faces, **choice):
    call = Check.objects.get(CALLED, archived=False)
    table.do(table.sam, "check_answer", check=call, faces=faces)
    table.do(table.sam, "check_settle", check=call, **choice)
    return call


def ills(actor):
    return {each.name: each.size for each in fresh(actor).sources if each.kind == "debuff"}


def test_a_quiet_journey_runs_to_its_end_moves_the_calendar_and_can_be_undone(table, hero):
    """TRV-1, TRV-2"""
    has(table, hero, "Might", "1d8", 4)
    journey = go(table, set_out(table, hero, pace="slow"), days=1)
    assert (journey.covered, dice_of(hero, "Cautious pace", "Might")) == (0.75, ["1d6", "1d8"])
    lines = len(table.lines(table.sam))

    assert go(table, journey).archived

    assert (today(table.sam), fresh(hero).rations, fresh(hero).water) == (5, 5, 5)
    assert table.lines(table.sam)[lines:][:2] == [
        "let 3 days pass. It is day 5.",
        "brought the party to Hulk after 4 days",
    ]
    assert table.find(Market).place == "Hulk"
    assert "Cautious pace" not in [each.name for each in fresh(hero).sources]
    table.undo()
    assert (today(table.sam), fresh(hero).rations, fresh(journey).day) == (2, 8, 2)


def test_a_faction_turn_falls_due_on_the_road_and_halts_nothing(table, hero):
    """TRV-2, FAC-1"""
    table.do(table.gm, "faction_add", **FACTION)
    table.do(table.gm, "calendar_advance", days=13)

    assert go(table, set_out(table, hero, distance=2)).archived
    assert owed(table) == [("Days 1 to 15", 1)]


def test_it_stops_when_supplies_run_out_and_when_that_begins_to_tell(table, hero):
    """TRV-2, TRV-6, H6"""
    table.set(hero, rations=2)
    journey = set_out(table, hero, distance=7, terrain="Forest")

    assert (go(table, journey).day, ills(hero)) == (3, {})
    assert "Short of food: Hero" in table.read(table.sam)
    assert (go(table, journey).day, ills(hero)) == (5, {"Hunger": 4})
    table.undo()  # The count of hungry days came first, and then pointed at its debuff.
    assert not Exposure.objects.exists()
    assert go(table, journey).day == 5
    set_house_rules(table, scarcity=False)
    assert (go(table, journey).archived, ills(hero), fresh(hero).water) == (True, {}, 9)


def test_a_forced_march_brings_exhaustion_that_only_an_easier_day_or_full_rest_takes_off(
    table, hero
):
    """TRV-4, TRV-5, R46"""
    journey = set_out(table, hero, distance=20, pace="forced")
    has(table, hero, "Grit", "1d20")

    def march(faces, **choice):
        has(table, hero, "Might", "1d8", 4)  # So that the evening is not spent resting.
        assert go(table, journey).stage == "evening"
        call = answer(table, faces, **choice)
        assert (call.stat, call.target, call.minimum) == ("Grit", 7, 1)
        return ills(hero)

    assert march([7]) == {}
    assert march([6]) == {"Exhaustion": 4}
    assert march([6, 4]) == {"Exhaustion": 8}  # A top face and a failure both count.
    assert march([1, 2], setback="ankle") == {"Exhaustion": 10, "Injured": 4}
    assert (fresh(journey).covered, today(table.gm)) == (6, 5)

    table.do(table.gm, "journey_pace", journey=journey, pace="halt")
    has(table, hero, "Might", "1d8", 4)
    go(table, journey)
    assert ills(hero)["Exhaustion"] == 8
    assert (go(table, journey).covered, ills(hero)["Exhaustion"]) == (6, 4)


def test_miras_four_groups_on_the_plains_are_three_days_of_food_and_the_partys_water(table, hero):
    """TRV-8, R48"""
    fighter = traveller(table, table.kit, "Fighter")
    journey = set_out(table, hero, fighter)
    mira = journey.travellers.get(actor=hero)
    with refused("not yours"):
        table.do(table.kit, "forage_begin", traveller=mira)
    table.do(table.sam, "forage_begin", traveller=mira)
    with refused("one roll a day"):
        table.do(table.sam, "forage_begin", traveller=mira)
    assert go(table, journey).stage == "evening"
    assert answer(table, (9, 9, 9, 9)).target == 9
    shares = {"traveller": mira, f"food_{hero.key}": 2, "water": True}
    with refused("That takes 5 groups"):
        table.do(table.sam, "finds_share", **shares, **{f"food_{fighter.key}": 2})

    table.do(table.sam, "finds_share", **shares, **{f"food_{fighter.key}": 1})

    packs = [(each.rations, each.water) for each in map(fresh, (hero, fighter))]
    assert (fresh(journey).day, packs) == (2, [(9 + 2 - 1, 9), (3 + 1 - 1, 3)])


def test_horses_at_twice_a_walk_halve_the_days(table, hero):
    """TRV-1, VEH-1"""
    with refused("Give a speed"):
        set_out(table, hero, speed=0)
    journey = go(table, set_out(table, hero, distance=4, speed=2))
    assert (journey.archived, fresh(hero).rations) == (True, 9 - 2)


def test_water_that_is_not_made_safe_is_the_gms_to_judge(table, hero):
    """TRV-9"""
    journey = set_out(table, hero, terrain="Swamp", distance=9)
    table.do(table.sam, "water_purify", traveller=journey.travellers.get())
    has(table, hero, "Intellect", "2d4")
    assert answer(table, (3, 3)).target == 7
    assert go(table, journey).stage == "evening"

    table.do(table.gm, "water_judge", journey=journey, actors=[hero])

    assert (fresh(hero).water, ills(hero)) == (9, {"Illness": 6})
    assert (go(table, journey).day, ills(hero)) == (3, {"Illness": 8})
    table.do(table.gm, "hazard_expose", hazard=Hazard.named(table.gm, "Poisoned"), actors=[hero])
    with refused("counted by the hour"):
        go(table, journey)
    assert Exposure.objects.count() == 2


def seed_for(road, night):
    """One for which a d4 shows its first day's only 1 on the road, or in the first watch."""

    def ones(seed, when, times):
        rng = Random(f"{seed} 1 {when}")
        return [rng.randint(1, 4) == 1 for _ in range(times)]

    wanted = [road, night, False, False, False]
    return next(s for s in count() if ones(s, "road", 1) + ones(s, "night", 4) == wanted)


def test_the_encounter_die_stops_the_day_or_the_night_and_undoing_changes_no_dice(table, hero):
    """TRV-2, R43"""
    journey = set_out(table, hero, site="hostile", faces=[seed_for(True, True)])
    assert go(table, journey).stage == "road"
    assert "encounter die" not in table.read(table.sam)
    table.undo()
    assert not EncounterDie.objects.exists()
    assert go(table, journey).stage == "road"
    table.do(table.gm, "journey_meet", journey=journey, what="A sledge")

    assert go(table, journey).stage == "camp"
    answer(table, (9, 9, 9, 9))
    table.do(table.gm, "watch_disturb", watch=table.find(Watch, state="stirring"), event="nothing")

    assert (fresh(journey).stage, fresh(journey).covered, today(table.gm)) == ("morning", 1, 2)


def test_a_crafter_gets_a_sheet_and_the_others_do_not(table, hero):
    """TRV-2, R39"""
    friend = traveller(table, table.kit, "Friend")
    wood = has(table, hero, "Wood", "2d6", kind="item")
    terms = {"work": "make", "name": "Bow", "dice": "1d6", "stat": "Wits", "materials": wood}
    table.do(table.sam, "project_begin", actor=hero, **terms)

    journey = go(table, set_out(table, hero, friend))

    assert [camper.actor for camper in journey.rest.awaited()] == [hero]
    table.do(table.gm, "camp_hurry", rest=table.find(LongRest))
    assert (fresh(journey).day, pool(hero, "Wood").size) == (2, 6)
