"""Downtime's Moves and rounds, with the Ledger answering them."""

from datetime import timedelta

from django.utils import timezone

from campaigns.core.models import Job
from campaigns.schedule.models import GameNight
from characters.reforged.acts.models import Act
from characters.reforged.downtime.models import Move, Round
from characters.reforged.loops.models import Asset
from characters.reforged.traces.models import Trace
from factions.briefing.models import Draft
from factions.ledger.models import Entry
from tests.characters.reforged.cast import sleeper
from tests.table import fresh, refused

from .city import ACT, SIGN, STRIKE, changes


def test_each_character_has_two_moves_and_the_city_rolls_after_the_last(reforged, city):
    """DOWN-1, DOWN-6, LED-2, D22"""
    for _ in range(2):
        reforged.do(reforged.sam, "move_other", character=city.drake, activity="I walk")
    with refused("Drake has no Move left: round 1 allows 2 Moves each"):
        reforged.do(reforged.sam, "move_pass", character=city.drake)
    with refused("Mara is not yours to play"):
        reforged.do(reforged.sam, "move_pass", character=city.mara)
    reforged.work()
    assert not Draft.objects.exists()

    reforged.do(reforged.kit, "move_pass", character=city.mara)
    reforged.work()

    assert reforged.find(Draft).title == "After Act 1"
    with refused("waits in the briefing"):
        city.do("act_begin", goal="Next")


def test_a_reset_fills_its_source_and_only_a_sleepers_mends_the_veil(reforged, city):
    """DOWN-2, D12, D14"""
    reforged.set(city.veil, source=7)
    reforged.set(city.awakened(city.drake), source=0)

    city.do("move_reset", loop=city.awakened(city.drake))
    assert (city.awakened(city.drake).source, city.veil.source) == (3, 7)
    city.do("move_reset", loop=sleeper(city.mara))
    assert (sleeper(city.mara).source, city.veil.source) == (3, 8)
    city.do("move_reset", loop=sleeper(city.mara))
    assert city.veil.source == 8


def test_what_is_gathered_is_the_groups_until_the_next_act_ends(reforged, city):
    """DOWN-3, D16"""
    city.do("move_gather", character=city.drake, name="Cash", shape="pool")
    city.do("move_gather", character=city.drake, name="The door code", shape="trace")
    city.do("draft_accept", draft=city.roll())
    city.do("act_begin", goal="Get in")

    pool, trace = reforged.find(Asset), reforged.find(Trace, phrase="The door code")
    assert (pool.left, trace.positive, trace.holder) == (2, True, city.veil.holder)
    with refused("Moves are made in Downtime"):
        city.do("move_pass", character=city.drake)
    city.do("act_end")
    assert (fresh(pool).archived, fresh(trace).archived) == (True, True)


def test_scars_buy_dice_at_the_new_level_and_a_source_at_the_old_up_to_the_cap(reforged, city):
    """DOWN-5, D12, D17"""
    agent, glitch, sheet = sleeper(city.drake), city.awakened(city.drake), city.drake.reforged_sheet
    reforged.set(sheet, scars=8)
    reforged.set(glitch, source=1)

    def buy(purchase):
        reforged.do(reforged.sam, "move_spend", character=city.drake, purchase=purchase)

    with refused("At Resonance 2, Agent cannot go past 4"):
        buy(f"dice-{agent.key}")
    buy(f"dice-{glitch.key}")
    buy(f"source-{glitch.key}")

    glitch = fresh(glitch)
    assert (glitch.dice, glitch.source_level, glitch.source, fresh(sheet).scars) == (3, 4, 2, 2)


def test_rewording_a_hook_costs_a_scar_unless_the_gm_overrides(reforged, city):
    """DOWN-5"""
    hook = reforged.find(Trace, holder=city.drake, phrase="A photo")
    rewording = {"character": city.drake, "purchase": f"phrase-{hook.key}"}
    with refused("Type the new wording first"):
        city.do("move_spend", **rewording)
    with refused("That costs 1 Scar, and you have 0"):
        reforged.do(reforged.sam, "move_spend", **rewording, phrase="Ashes", override="on")

    city.do("move_spend", **rewording, phrase="Ashes", override="on")
    assert "overrode a rule: That costs 1 Scar, and you have 0." in reforged.lines(reforged.sam)
    reforged.set(city.drake.reforged_sheet, scars=2)
    city.do("move_spend", **rewording, phrase="Embers")

    assert (fresh(hook).phrase, fresh(city.drake.reforged_sheet).scars) == ("Embers", 1)


def test_rejecting_a_resolved_debt_brings_it_back_and_works_the_roll_out_again(reforged, city):
    """DOWN-4, D15"""
    move = reforged.do(reforged.kit, "move_resolve", character=city.mara, debt=city.mark, how="Pay")
    assert not Entry.visible_to(city.gm).exists()
    draft = city.roll(STRIKE)
    assert "The Call grows louder" in str(city.result())
    assert "resolves Drake" in reforged.read(city.gm, "page", "briefing")

    city.do("move_reject", move=move)

    assert changes(city.result()) == ["Drake's Harm: 3 → 1", "Leaves the Ledger"]
    assert city.round.left_to(city.mara) == 2
    assert "Still to move: Mara." in reforged.read(city.gm, "page", "briefing")
    assert "You have a Move to make" in reforged.read(reforged.kit)
    reforged.do(reforged.kit, "move_resolve", character=city.mara, debt=city.mark, how="Repair")
    assert "The Call grows louder" in str(city.result())
    assert fresh(draft).overtaken() == []


def test_a_further_round_has_one_move_no_upkeep_and_never_fewer_dice(reforged, city):
    """DOWN-7: Resets lift Veil from 4 to 7 before round 2, which still rolls 7 dice, not 5."""
    reforged.set(city.veil, source=4)
    city.do("draft_accept", draft=city.roll(SIGN))
    reforged.set(city.veil, source=6)
    assert "Round 2: 7 dice" in reforged.read(reforged.sam)
    assert "33%" in reforged.read(reforged.sam)

    city.do("move_reset", loop=sleeper(city.drake))
    with refused("round 2 allows 1 Move each"):
        city.do("move_reset", loop=sleeper(city.drake))
    with refused("The City has not had its turn"):
        city.do("act_begin", goal="Slip away")
    (only,) = city.roll().rows

    assert (city.veil.source, len(only.item.dice[0].faces)) == (7, 7)


def test_a_later_round_in_which_everyone_passes_does_not_roll(reforged, city):
    """DOWN-7, D22"""
    city.do("draft_accept", draft=city.roll())
    reforged.set(sleeper(city.drake), source=0)

    city.do("round_close", round=city.round)
    reforged.work()

    assert (Draft.objects.count(), city.round.state, sleeper(city.drake).source) == (1, "quiet", 0)
    city.do("round_reopen", round=city.round)
    assert city.round.left_to(city.drake) == 1


def test_only_an_accepted_reactive_act_ends_downtime_and_a_full_one_follows(reforged, city):
    """LED-4, D23"""
    city.do("draft_discard", draft=city.roll(ACT))
    assert (city.round.number, city.round.state) == (2, "moving")
    city.do("move_gather", character=city.drake, name="Cash", shape="pool")

    city.do("draft_accept", draft=city.roll(ACT))

    assert "The City strikes first" in reforged.read(reforged.sam)
    with refused("This Downtime is over"):
        city.do("move_pass", character=city.mara)
    act = city.do("act_begin", goal="Survive")
    assert (fresh(act).reactive, reforged.find(Asset).left) == (True, 2)
    city.do("act_end")
    assert (city.round.number, city.round.left_to(city.drake)) == (1, 2)


def test_a_retired_character_holds_nobody_up_and_their_debt_drains_veil(city):
    """D18"""
    city.do("move_pass", character=city.mara)
    city.do("character_retire", character=city.drake)
    city.rig(STRIKE)
    city.table.work()

    assert changes(city.result())[0] == "Veil: 8 → 6"


def set_deadline(city, days=3):
    city.do("round_deadline_set", round=city.round, deadline=timezone.now() + timedelta(days=days))


def work_after(city, delay):
    later = timezone.now() + delay
    with city.monkeypatch.context() as patch:
        patch.setattr(
            "django.utils.timezone.datetime", type("Later", (), {"now": lambda tz: later})
        )
        city.table.work()
        city.table.work()


def test_at_the_deadline_unused_moves_reset_the_emptiest_source_or_pass(reforged, city):
    reforged.set(sleeper(city.drake), source=2)
    reforged.set(city.awakened(city.drake), source=0)
    city.do("move_other", character=city.drake, activity="I walk")
    set_deadline(city, days=1)
    set_deadline(city, days=3)
    work_after(city, timedelta(days=1, seconds=5))
    assert city.round.state == "moving"

    work_after(city, timedelta(days=3, seconds=5))

    assert (sleeper(city.drake).source, city.awakened(city.drake).source) == (2, 3)
    assert [move.kind for move in Move.objects.all()] == ["other", "reset", "pass"]
    assert Draft.objects.count() == 1


def test_a_deadline_that_passed_while_the_product_was_off_asks_the_gm_first(reforged, city):
    with refused("still to come"):
        set_deadline(city, days=-1)
    set_deadline(city)

    work_after(city, timedelta(days=6))

    assert (city.round.state, Move.objects.count(), Draft.objects.count()) == ("moving", 0, 0)
    assert "The deadline passed while Meanwhile was off" in reforged.read(city.gm)
    assert not Job.objects.exclude(error="").exists()


def end_a_night(table):
    """What the dialog says, and whether the City then rolled."""
    table.do(table.gm, "night_start")
    night, before = table.find(GameNight, ended_at=None), Draft.objects.count()
    said = table.read(table.gm, "command", "night_end", night=night.key)
    table.do(table.gm, "night_end", night=night)
    table.work()
    return said, Draft.objects.count() > before


def test_ending_a_night_rolls_exactly_when_its_dialog_says_so(reforged):
    def check(words, *, rolls):
        said, rolled = end_a_night(reforged)
        assert (words in said, rolled) == (True, rolls)

    def do(command, **data):
        reforged.do(reforged.gm, command, **data)

    check("The City rolls on the Ledger", rolls=True)
    check("until its last roll is reviewed", rolls=False)
    do("draft_discard", draft=reforged.find(Draft))
    do("act_begin", goal="Escape")
    check("Act 1 is under way", rolls=False)
    with refused("Act 1 is under way"):
        do("draft_ask")
    do("act_end")
    round = reforged.find(Round, act=reforged.find(Act))
    do("round_deadline_set", round=round, deadline=timezone.now() + timedelta(days=3))
    check("Downtime stays open", rolls=False)
    do("round_deadline_set", round=round)
    check("Round 1 of Downtime closes", rolls=True)
    do("draft_discard", draft=reforged.find(Draft, reviewed=False))
    check("nobody has moved in round 2", rolls=False)


def test_the_ledger_shows_a_later_rounds_dice_while_its_roll_waits(reforged, city):
    """LED-2: Veil 8 in round 2 gathers 4 dice."""
    city.do("draft_accept", draft=city.roll())
    city.do("move_other", character=city.drake, activity="A long walk")
    city.roll()

    assert "next roll: 4 dice" in reforged.read(city.gm, "page", "ledger")
