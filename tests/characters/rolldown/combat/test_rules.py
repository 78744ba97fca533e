import json
from dataclasses import replace
from functools import cache
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

from campaigns.core.refusal import Refused
from characters.rolldown.checks import rules
from characters.rolldown.checks.rules import drawing, opposing
from characters.rolldown.combat.rules import damage, pools, turns
from dice import opposed
from tests.characters.rolldown.checks.support import hand_of
from tests.characters.rolldown.travellers import source

pytestmark = pytest.mark.once

EXAMPLES = json.loads(Path(__file__).with_name("examples.json").read_text("utf-8"))
SHEET = [
    source("Might", "2d8"),
    source("Finesse", "2d4"),
    source("Grit", "2d6", now=0),
    source("Presence", "1d6"),
    source("Cooking", "3d8", kind="skill"),
    source("Swordplay", "1d6", kind="skill"),
    source("Short sword", "1d6", kind="item"),
    source("Chainmail", "2d6", kind="item"),
]


def contest(attack, defence, target=7, cancelling=True):
    attack, defence = (rules.read(hand, target, 0) for hand in (attack, defence))
    rival = opposing.facing(attack, defence, cancelling=cancelling)
    attack = rules.read(replace(attack.hand, rival=rival), target, 0)
    rival = opposing.faced(attack, defence)
    return attack, rules.read(replace(defence.hand, rival=rival), target, 0)


@pytest.mark.parametrize("name", EXAMPLES["opposed"])
@pytest.mark.parametrize("rule", ["cancel", "compare"])
def test_an_opposed_attack_comes_to_its_net_from_either_side(name, rule):
    """CBT-8, R18, H3"""
    case = EXAMPLES["opposed"][name]

    attack, defence = contest(
        hand_of(case["attack"]), hand_of(case["defence"]), case["target"], rule == "cancel"
    )

    assert (attack.net, defence.net) == (case[rule], -case[rule])
    assert sum(attack.cancelled) == (case["cancelled"] if rule == "cancel" else 0)
    assert attack.score.uncovered == 0


@cache
def most_groups(faces, target):
    lots = (lot for n in range(len(faces)) for lot in combinations(range(len(faces)), n + 1))
    scoring = (lot for lot in lots if sum(faces[i] for i in lot) >= target)
    return max((1 + most_groups(less(faces, lot), target) for lot in scoring), default=0)


def less(faces, lot):
    return tuple(face for place, face in enumerate(faces) if place not in lot)


def best_net(attack, undecided, standing, target):
    """Every way of leaving or covering every defending die."""
    if not undecided:
        return most_groups(attack, target) - most_groups(standing, target)
    die, rest = undecided[0], undecided[1:]
    lots = (lot for n in range(len(attack)) for lot in combinations(range(len(attack)), n + 1))
    covering = [lot for lot in lots if sum(attack[i] for i in lot) >= die]
    nets = (best_net(less(attack, lot), rest, standing, target) for lot in covering)
    return max([best_net(attack, rest, (*standing, die), target), *nets])


def test_the_suggested_cancelling_is_as_good_as_trying_everything():
    """CBT-8"""
    rng, helped = Random(7), 0
    for _ in range(150):
        attack, defence = (tuple(rng.choices(range(1, 9), k=rng.randint(1, 5))) for _ in "ad")
        target = rng.choice([5, 7, 9])

        found = opposed.best_attack(attack, defence, target)

        assert found.net == best_net(attack, defence, (), target), (attack, defence, target)
        spent = sum((*found.plan.groups, *found.cancels, found.plan.spare), ())
        assert sorted(spent) == sorted(attack)
        helped += any(found.cancels)
    assert helped > 20


def test_a_defenders_debuff_takes_its_dice_before_the_attacker_sees_them():
    attack, defence = contest(hand_of([9, 2]), hand_of([6, 4, 3], debuff=[6]))

    assert [each.faces for each in attack.hand.rival.dice] == [(4,), (3,)]
    assert (attack.net, attack.verdict) == (0, "Failure: 1 group against 1")
    assert defence.succeeded
    assert drawing.bunches(attack)[-1].label == "defence: 1 group"


def test_a_spell_reads_the_net_against_its_own_minimum():
    """R19"""
    hand = replace(hand_of([7, 7, 7, 7]), rival=rules.Rival(groups=1))

    assert [(r.succeeded, r.margin) for r in (rules.read(hand, 7, m) for m in (2, 4))] == [
        (True, 1),
        (False, 0),
    ]


@pytest.mark.parametrize("minimum", [1, 5])
def test_a_veiled_result_is_logged_without_its_terms_and_reads_the_same(minimum):
    result = rules.read(hand_of([12, 11, 2], veiled=True), 9, minimum)

    assert result.told.target != 9
    assert result.told.minimum != minimum
    assert result.told.verdict == result.verdict
    assert drawing.bunches(result.told) == drawing.bunches(result)


def test_order_goes_by_groups_then_characters_then_the_higher_total():
    """CBT-1, R14"""
    ranks = {
        "slow hero": turns.rank(1, 13, is_character=True, arrival=1),
        "goblin": turns.rank(2, 20, is_character=False, arrival=2),
        "hero": turns.rank(2, 14, is_character=True, arrival=3),
        "keen hero": turns.rank(2, 17, is_character=True, arrival=4),
    }
    ranks["delayer"] = turns.just_after(ranks["hero"], 5)

    assert sorted(ranks, key=ranks.get) == ["keen hero", "hero", "delayer", "goblin", "slow hero"]


def test_a_major_action_buys_two_minor_ones():
    """CBT-3"""
    actions = turns.Actions().less_minor("Ash").less_minor("Ash")

    with pytest.raises(Refused, match="no major action left"):
        actions.less_major("Ash")
    with pytest.raises(Refused, match="no action left"):
        actions.less_minor("Ash").less_minor("Ash")


def test_movement_follows_the_finesse_die():
    """CBT-4, R15"""
    case = EXAMPLES["movement"]
    sheets = ([source("Finesse", "2d8", now=size)] for size in case["finesse"])

    assert list(map(turns.movement, sheets)) == case["metres"]


@pytest.mark.parametrize(
    ("category", "names"),
    [
        ("physical", ["Might", "Finesse"]),
        ("Armor, physical", ["Might", "Finesse", "Chainmail"]),
        ("equipment", ["Short sword", "Chainmail"]),
        ("Will", ["Presence"]),
        ("short swords, axes", ["Short sword"]),
        ("Grit", []),
        (" , s", []),
    ],
)
def test_a_category_names_what_can_be_harmed(category, names):
    """CBT-7, R13"""
    assert [each.name for each in damage.eligible(SHEET, category)] == names


def test_suggested_steps_suit_whoever_chooses_and_never_overflow():
    """R17"""
    stats = SHEET[:2]

    assert damage.spread(stats, 2, to_hurt=True) == ["Finesse", "Might"]
    assert damage.spread(stats, 2, to_hurt=False) == ["Might", "Might"]
    assert len(damage.spread(stats, 9, to_hurt=True)) == 4


def test_a_first_pool_is_guessed_from_names_and_not_from_size():
    assert [each.name for each in pools.ATTACK(SHEET)] == ["Might", "Swordplay", "Short sword"]
    assert [each.name for each in pools.DEFENCE(SHEET)] == ["Finesse", "Chainmail"]
