from random import Random

import pytest

from campaigns.core.refusal import Refused
from characters.rolldown.rest.rules import night, recovery
from characters.rolldown.rest.rules.night import Site
from characters.rolldown.sheet.rules import STATS
from dice.steps import LADDER
from meanwhile.demo.stage import LoadedDice

from .travellers import source

pytestmark = pytest.mark.once

SWORD, SNEAK = source("Sword", "1d12", 4, "skill"), source("Sneak", "1d6", 4, "skill")
MIGHT, GRIT = source("Might", "2d10", 4), source("Grit", "2d8", 0)
AXE, BROKEN = source("Axe", "2d10", 4, "item"), source("Bow", "1d8", 0, "item")
HERE = source("Kit", "1d10", 4, "relationship", present=True)
ALSO_HERE = source("Sam", "1d8", 4, "relationship", present=True)
FAR = source("King", "1d10", 4, "relationship")


@pytest.mark.parametrize(
    ("remedy", "chosen", "sizes"),
    [
        (recovery.short_rest, [SWORD], [12]),
        (recovery.short_rest, [SWORD, SNEAK], [6, 6]),
        (recovery.short_rest, [FAR], [10]),
        (recovery.ply, [MIGHT], [10]),
        (recovery.ply, [MIGHT, SWORD], [6, 6]),
        (recovery.repair, [AXE], [10]),
        (recovery.repair, [source("Ward", "1d8", 0, "buff", rechargeable=True)], [8]),
        (recovery.come_round, [GRIT], [6]),
        (recovery.come_round, [GRIT, source("Wits", "1d8", 0)], [4, 4]),
        (recovery.eat, [GRIT], [8]),
        (recovery.eat, [GRIT, MIGHT], [4, 6]),
        (recovery.share, [HERE], [10]),
        (recovery.share, [FAR], [6]),
        (recovery.share, [HERE, ALSO_HERE], [6, 6]),
        (recovery.talk, [HERE], [10]),
        (recovery.talk, [FAR], [6]),
        (recovery.recover, [SWORD, SNEAK], [6, 6]),
    ],
)
def test_what_each_scene_restores(remedy, chosen, sizes):
    """REST-2 (the book's short-rest comes first), REST-3, REST-4, REST-5, R29, R30"""
    assert [each.size for each in remedy(chosen)] == sizes


@pytest.mark.parametrize(
    ("remedy", "chosen", "reason"),
    [
        (recovery.short_rest, [AXE], "never gear"),
        (recovery.short_rest, [SWORD, SNEAK, MIGHT], "2 by a step each"),
        (recovery.ply, [MIGHT, GRIT], "one stat and one skill"),
        (recovery.repair, [BROKEN], "not what is used up"),
        (recovery.repair, [source("Salve", "1d8", 4, "item", consumable=True)], "used up"),
        (recovery.ply_or_repair, [AXE, MIGHT], "Camp mends worn gear"),
        (recovery.come_round, [MIGHT], "among exhausted stats"),
        (recovery.share, [HERE, FAR], "both people are here"),
        (recovery.talk, [HERE, ALSO_HERE], "one relationship"),
    ],
)
def test_what_each_scene_refuses(remedy, chosen, reason):
    with pytest.raises(Refused, match=reason):
        remedy(chosen)


def test_the_suggested_evening_is_always_legal_and_always_helps():
    rng = Random(4)
    kinds = ["stat"] * 6 + ["skill", "skill", "item", "relationship", "relationship"]
    for _ in range(100):
        names = [*STATS, *"ABCDE"]
        sheet = {
            name: source(name, "2d10", rng.choice((0, *LADDER[:5])), kind, present=name == "D")
            for name, kind in zip(names, kinds, strict=True)
        }

        after = recovery.suggest(sheet, provided=False, rations=rng.choice([0, 0.5, 2])).spend(
            sheet
        )

        assert all(sheet[key].size <= after[key].size <= 10 for key in sheet)
        assert after != sheet


def test_sleep_follows_wishes_and_then_need():
    """REST-6"""
    sheet = {each.key: each for each in (SNEAK, MIGHT, GRIT, FAR)}

    after = recovery.sleep(sheet, 3, ["Sneak", "Sneak"])

    # The second wish is spent, so it lifts Grit from exhaustion. Might is then the neediest.
    assert [each.size for each in after.values()] == [6, 6, 4, 4]


@pytest.mark.parametrize(
    ("site", "lost", "steps"),
    [(Site.WILD, 0, 3), (Site.WILD, 1, 3), (Site.WILD, 2, 2), (Site.SECURE, 0, 4)],
)
def test_a_night_gives_three_steps_at_most_or_four_in_safety(site, lost, steps):
    """REST-6, REST-9"""
    assert night.steps_slept(site, lost) == steps


def test_the_encounter_die_wears_down_fires_and_resets():
    """REST-7, R32"""
    omens, left = night.roll_night(6, 8, LoadedDice([1, 3, 1, 1]))

    assert [(omen.size, omen.event) for omen in omens] == [
        (6, False),
        (4, False),
        (4, True),
        (8, False),
    ]
    assert left == 6
