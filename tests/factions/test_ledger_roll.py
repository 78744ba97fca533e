"""LED-1 to LED-4: the Ledger roll, against the house procedure's own tables."""

from collections import Counter
from dataclasses import replace
from itertools import product
from unittest.mock import patch

import pytest

from characters.reforged.downtime.rules import reactive_chance
from dice.actions import ActionDie
from dice.actions import Kind as DieKind
from factions.briefing.rules import Review, Slot
from factions.ledger import rules
from factions.ledger.entries import City, Debt, Entry, Kind, Plan, Purse
from factions.ledger.odds import Tier, tier_odds, tier_of
from meanwhile.demo.stage import LoadedDice

pytestmark = pytest.mark.once

WARMTH = Purse("loop", "Warmth", 3, "drake", "Drake")
OMEN = Entry("omen", Kind.OMEN, "Bad water")
ACTIVITY = Entry("activity", Kind.ACTIVITY, "A strike")
PLAN = Entry("plan", Kind.PLAN, "Flood", plan=Plan("Board", 2, False, "clock", 8, 0))
DEBT = Entry("debt", Kind.DEBT, "Gunfire", debt=Debt(2, WARMTH))
PROMPTS = {
    "activity-trace": ("Caught in the City's unrest",),
    "debt-trace": ("In the City's debt",),
}
FORCED = "Downtime ends: reactive Act"
SIGN, STIR, STRIKE, ACT = (4, 1, 1, 1), (4, 4, 1, 1), (6, 5, 4, 2), (6, 6, 1, 1)


def city(*entries, veil=7, **more):
    return City(
        Purse("group", "Veil", veil, "group", "the Group"),
        "The dream",
        entries,
        prompts=PROMPTS,
        **more,
    )


def play(world, roll, ticket=1, plan=(1, 1)):
    def dice(_, name):
        faces = {"roll": roll, "draw": [ticket], "pool": plan}
        return LoadedDice(faces.get(name.split()[0], []))

    with patch.object(Slot, "dice", dice):
        return rules.play(world, Review(""))


def changes(item):
    return [effect.describe() for effect in item.effects]


def test_lower_veil_gathers_more_dice_and_a_later_round_never_fewer():
    """LED-2"""
    assert [rules.dice_count(city(veil=veil)) for veil in (9, 7, 0)] == [2, 4, 11]
    assert rules.dice_count(city(veil=7, round=2, last_gathered=7)) == 7


# By dice: Sign, Stir, Strike and reactive Act.
ODDS = {
    2: (0.5833, 0.3889, 0.0000, 0.0278),
    3: (0.3750, 0.4954, 0.0556, 0.0741),
    4: (0.2292, 0.4907, 0.1481, 0.1319),
    5: (0.1354, 0.4225, 0.2459, 0.1962),
    6: (0.0781, 0.3322, 0.3265, 0.2632),
    7: (0.0443, 0.2451, 0.3804, 0.3302),
    8: (0.0247, 0.1725, 0.4075, 0.3953),
    9: (0.0137, 0.1170, 0.4120, 0.4573),
    10: (0.0075, 0.0770, 0.4000, 0.5155),
    11: (0.0041, 0.0495, 0.3771, 0.5693),
    12: (0.0022, 0.0312, 0.3479, 0.6187),
    13: (0.0012, 0.0193, 0.3160, 0.6635),
}


@pytest.mark.parametrize("count", ODDS)
def test_the_ledgers_odds_equal_its_table(count):
    """LED-2, LED-4"""
    odds = dict(tier_odds(count))

    assert tuple(round(float(odds[tier]), 4) for tier in Tier) == ODDS[count]
    assert reactive_chance(count) == odds[Tier.ACT]


@pytest.mark.parametrize("count", [2, 5])
def test_the_tiers_come_up_as_often_as_the_odds_say(count):
    """LED-2, LED-4"""
    faces = [ActionDie(DieKind.POOL, face) for face in range(1, 7)]
    tiers = Counter(map(tier_of, product(faces, repeat=count)))

    assert all(tiers[tier] == chance * 6**count for tier, chance in tier_odds(count))


def test_tickets_are_numbered_from_the_oldest_entry():
    """LED-1"""
    entries = (OMEN, replace(OMEN, fixed_tickets=0), ACTIVITY, PLAN, replace(DEBT, age=1))

    drawn = [rules.draw(entries, LoadedDice([ticket])).key for ticket in range(1, 10)]

    assert drawn == ["omen"] + ["activity"] * 2 + ["plan"] * 3 + ["debt"] * 3


@pytest.mark.parametrize(
    ("entry", "roll", "expected"),
    [
        *((entry, SIGN, []) for entry in (OMEN, ACTIVITY, PLAN, DEBT)),
        (OMEN, STIR, ["Leaves the Ledger", "New Activity: Bad water"]),
        (OMEN, STRIKE, ["Veil: 7 → 6", "Leaves the Ledger"]),
        (ACTIVITY, STIR, ["Tickets: 2 → 3"]),
        (
            ACTIVITY,
            STRIKE,
            ["Negative Trace on the Group: “Caught in the City's unrest”", "Leaves the Ledger"],
        ),
        (PLAN, STIR, ["Flood: 0 → 1 of 8"]),
        (PLAN, STRIKE, ["Flood: 0 → 2 of 8"]),
        (PLAN, ACT, ["Flood: 0 → 3 of 8", FORCED]),
        (DEBT, STIR, ["Severity: 2 → 3"]),
        (DEBT, STRIKE, ["Warmth: 3 → 1", "Leaves the Ledger"]),
        *((entry, ACT, ["Leaves the Ledger", FORCED]) for entry in (OMEN, ACTIVITY, DEBT)),
    ],
)
def test_each_tier_does_to_each_entry_what_the_table_says(entry, roll, expected):
    """LED-3, LED-4"""
    item = play(city(entry), roll)[0]

    assert changes(item) == expected
    assert item.portent
    assert entry.text not in item.portent
    assert ("reactive Act" in item.truth) == (roll == ACT)


def test_at_low_veil_a_debt_takes_one_more_and_what_is_unpaid_leaves_a_trace():
    debt = replace(DEBT, debt=Debt(3, WARMTH))

    item = play(city(debt, veil=3), STRIKE + (1,) * 4)[0]

    assert changes(item)[:2] == ["Warmth: 3 → 0", "Negative Trace on Drake: “In the City's debt”"]


def test_an_empty_ledger_makes_an_omen_of_the_call():
    (item,) = play(city(), SIGN)

    assert changes(item) == ["New Omen: The Call grows louder: The dream"]


def test_upkeep_rolls_plans_and_ages_the_rest_but_not_what_the_roll_closed():
    opposed = replace(PLAN, plan=replace(PLAN.plan, opposed=True, filled=1))

    _, plan, activity = play(city(OMEN, opposed, ACTIVITY), STRIKE, plan=(2, 2))

    assert changes(plan) == ["Flood: 1 → 0 of 8", "No longer opposed"]
    assert changes(activity) == ["Age: 0 → 1"]


def test_a_plan_that_the_roll_and_its_upkeep_fill_together_succeeds_once():
    nearly = replace(PLAN, plan=replace(PLAN.plan, filled=5))

    _, upkeep = play(city(nearly), STRIKE, plan=(6, 6))

    assert changes(upkeep) == [
        "Flood: 7 → 8 of 8",
        "Leaves the Ledger",
        "New Activity: Board has its way: Flood",
    ]


def test_at_age_4_debts_are_called_and_unpinned_entries_fade():
    old = (replace(e, age=3) for e in (OMEN, replace(ACTIVITY, pinned=True), DEBT))

    _, omen, pinned, debt = play(city(*old), SIGN)

    assert changes(omen) == ["Leaves the Ledger"]
    assert changes(pinned) == ["Age: 3 → 4"]
    assert changes(debt) == ["Warmth: 3 → 1", "Leaves the Ledger"]
