"""What the GM does to a check, and what a chapter can build on it."""

import pytest

from campaigns.core.models import Record
from campaigns.core.visibility import GM
from characters.rolldown.checks import purposes
from characters.rolldown.checks.commands import call_for
from characters.rolldown.checks.models import Check
from characters.rolldown.sheet.models import Actor
from tests.table import fresh, refused

from .support import Hero, set_difficulty


def call(table, **terms):
    return table.do(table.gm, "check_call", **{"target": 7, "minimum": 0} | terms)


def test_a_call_on_everyone_skips_whoever_is_away(table, hero):
    other = Hero(table, "Other", table.kit)
    assert [check.actor for check in call(table)] == [hero.actor, other.actor]
    assert table.lines(table.sam)[-1] == "called on Hero and Other to roll against 7"

    table.do(table.gm, "night_start", here=[table.kit])

    assert [check.actor for check in call(table)] == [other.actor]


def test_a_called_check_is_rolled_once_on_its_own_terms(table, hero):
    """DICE-2"""
    (called,) = call(table, actors=[hero.actor], target=11, minimum=1, intent="Hold the door")
    assert "Hold the door" in table.read(table.sam, "panel", "checks")
    assert "Hold the door" not in table.read(table.kit, "panel", "checks")

    check = hero.roll("Might", call=called, faces=(8, 7, 7))
    hero.apply(check)

    assert (check, check.result.verdict) == (called, "Success: 1 group, margin 0")
    with refused("no longer on the table"):
        hero.roll("Might", call=called)


def test_a_new_target_reads_the_same_dice_again(table, hero):
    """DICE-2"""
    check = hero.roll("Might", faces=(8, 7, 7))

    table.amend("check_rule", "check", check, target=9)
    assert (fresh(check).result.hand, fresh(check).result.groups) == (check.result.hand, 1)
    table.undo()
    assert fresh(check).result.groups == 3

    set_difficulty(table, target=8)
    assert fresh(check).result.groups == 2
    set_difficulty(table, target=13, reread=False)
    assert fresh(check).result.groups == 2


def test_the_gm_says_what_an_uncovered_die_costs(table, hero):
    """DICE-12"""
    set_difficulty(table, contested="1d20")
    check = hero.roll("Might", "Zweihander", faces=(2, 2, 2, 2, 2, 19))

    table.amend("check_rule", "check", check, toll_0=hero["Zweihander"].key)
    hero.apply(check)

    assert hero.worn() == {"Zweihander": 4}
    assert check.result.succeeded


def test_a_secret_opponent_steps_down_on_its_own_1_and_stays_secret(table, hero):
    """DICE-12"""
    with table.arranging():
        foe = Actor.objects.create(record=Record.objects.create(name="Lich"), audience=GM)
        will = foe.pools.create(kind="stat", name="Undying will", count=2, size=8, maximum=8)
    (called,) = call(table, opposed_by=will)
    seen = table.read(table.sam, "command", "check_roll", actor=hero.actor.key, call=called.key)
    check = hero.roll("Might", call=called, faces=(8, 5, 2, 1, 4))
    seen += table.read(table.sam)

    hero.apply(check)

    assert (fresh(will).size, check.result.groups) == (6, 1)
    assert "wore down Lich's Undying will: 2d8 → 2d6" in table.lines(table.gm)
    seen += table.read(table.sam)
    assert "Opposition 2d8" in seen
    assert not [secret for secret in ("Lich", "Undying", will.key) if secret in seen]


def test_a_roll_that_is_called_off_costs_nothing_and_frees_its_roller(table, hero):
    check = hero.roll("Might", faces=(1, 1, 1))

    table.do(table.gm, "check_withdraw", check=check)

    assert (hero.roll("Might").state, hero.worn()) == (Check.State.ROLLED, {})


@pytest.fixture
def studied(monkeypatch):
    """What a purpose with its own botch has been handed."""
    received = []
    monkeypatch.setitem(purposes.PURPOSES, "study", None)
    del purposes.PURPOSES["study"]

    @purposes.purpose(
        "study", setbacks=purposes.no_choice, foretell=lambda check: f"{check.result.margin} pages"
    )
    def study(ctx, check):
        received.append((check.subject, check.result.botched))

    return received


def test_a_purpose_speaks_before_apply_and_gets_the_result_after(table, hero, studied):
    """DICE-8"""
    with table.arranging() as ctx:
        (called,) = call_for(ctx, [hero.actor], target=9, purpose="study", subject="tome")
    check = hero.roll("Intellect", call=called, faces=(1, 2, 2))
    assert "0 pages" in table.read(table.sam, "panel", "checks")
    assert studied == []

    hero.apply(check)

    assert (studied, hero.worn()) == ([("tome", True)], {"Intellect": 6})
