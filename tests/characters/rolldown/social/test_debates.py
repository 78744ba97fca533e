import pytest

from characters.rolldown.checks.models import CALLED, Check
from characters.rolldown.social.board import Board
from characters.rolldown.social.models import Argument, Debate, Evidence, Speaker
from tests.characters.rolldown.checks.support import Hero
from tests.table import fresh, refused

pytestmark = pytest.mark.once


class Hall:
    """Hero, with 3d8 in every stat, speaks first. The Warden answers."""

    def __init__(self, table, **terms):
        self.table, self.hero = table, Hero(table)
        usual = {"rounds": 2, "reach": 5, "disposition": -1, "voices": "Warden"}
        self.debate = table.do(
            table.gm,
            "debate_begin",
            question="The gates",
            ours="Open",
            theirs="Shut",
            actors=[self.hero.actor],
            **usual | terms,
        )
        self.ours, self.warden, *_ = self.debate.lineup()

    @property
    def board(self):
        return Board(fresh(self.debate))

    def roll(self, command, faces, pool=("Presence",), by=None, **more):
        data = self.hero.pool(*pool) | more
        return self.table.do(by or self.table.sam, command, speaker=self.ours, faces=faces, **data)

    def argue(self, faces, **more):
        self.hero.apply(self.roll("debate_argue", faces, **more))

    def claim(self, **point):
        terms = {"target": 7, "minimum": 3} | point
        return self.table.do(self.table.gm, "debate_claim", speaker=self.warden, **terms)

    def cards(self):
        return {each.text: each.strength for side in self.board.sides for each in side.arguments}

    def in_play(self):
        return [each.name for each in self.board.evidence if each.state == "in_play"]


def test_a_quick_word_is_one_ordinary_check(table):
    """SOC-1."""
    check = Hero(table).roll("Presence", "Sister", intent="Haggle", faces=[7, 3, 4, 2, 2, 2, 2])

    assert check.result.verdict == "Success: 3 groups"
    assert not Debate.objects.exists()


def test_two_rounds_of_argument_end_in_a_verdict(table):
    """SOC-2, SOC-4, SOC-5, SOC-6, SOC-7, SOC-9."""
    hall = Hall(table)
    assert (hall.board.floor, hall.board.standing) == (hall.ours, -1)

    # 8, 7 and 6 + 1 are three groups. The 1 is on the log, which never depletes.
    check = hall.roll("debate_argue", [8, 7, 2, 6, 1], text="We are well", evidence="Log")
    assert (check.foretold, check.wear) == ("The argument stands at strength 2", [])
    hall.hero.apply(check)
    assert (hall.cards(), hall.in_play(), hall.board.standing) == ({"We are well": 2}, ["Log"], 1)

    # The log helps again, and a 3 goes to meet the rumour. One group is two short of three.
    claim = hall.claim(text="Orders are orders", evidence="Rumour", dice="1d4")
    check = hall.roll("debate_refute", [2, 2, 3, 2, 2, 3], claim=claim)
    assert [each.source.name for each in check.result.hand.debuffs] == ["Rumour"]
    hall.hero.apply(check)
    assert hall.cards() == {"We are well": 2, "Orders are orders": 2}
    assert (hall.in_play(), hall.board.debate.round) == (["Log", "Rumour"], 2)

    for name in ("Log", "Rumour"):
        table.do(table.gm, "evidence_mark", evidence=table.find(Evidence, name=name))
    orders = table.find(Argument, text="Orders are orders")
    opening = {"actor": hall.ours.actor.key, "speaker": hall.ours.key, "argument": orders.key}
    assert "What is said?" in table.read(table.sam, "command", "debate_argue", **opening)
    hall.argue([8, 8, 8], argument=orders)
    assert hall.cards() == {"We are well": 2}

    claim = hall.claim(argument=table.find(Argument), minimum=1)
    table.do(table.sam, "claim_concede", claim=claim)
    assert (hall.cards(), hall.board.floor) == ({"We are well": 1}, None)
    with refused("The last round is over"):
        table.do(table.sam, "speaker_pass", speaker=hall.ours)

    table.do(table.gm, "debate_close", debate=hall.debate, winner="", terms="One may enter.")
    assert table.lines(table.kit)[-1] == (
        "settled “The gates” with a compromise (level on the track). One may enter."
    )
    assert "The gates" not in table.read(table.sam, "panel", "debate")


def test_whoever_wins_a_refutation_rules_on_the_losers_evidence(table):
    """SOC-5, SOC-7: a failed argument's evidence still enters."""
    hall = Hall(table)
    table.amend("debate_edit", "debate", hall.debate, minimum=3)
    hall.argue([2, 2, 2, 2], text="Pity us", evidence="Rags", dice="1d4")
    assert (hall.cards(), hall.in_play()) == ({}, ["Rags"])

    claim = hall.claim(text="You lie", minimum=1, evidence="Spy", dice="1d4")
    hall.hero.apply(hall.roll("debate_refute", [8, 8, 8], claim=claim, evidence="Seal"))
    spy = table.find(Evidence, name="Spy")
    assert (hall.cards(), hall.in_play()) == ({}, ["Rags", "Seal"])
    with refused("That is for Hero to say"):
        table.do(table.kit, "evidence_judge", evidence=spy, enters="on")
    table.do(table.sam, "evidence_judge", evidence=spy)
    assert fresh(spy).archived

    table.do(table.sam, "speaker_pass", speaker=hall.ours)
    claim = hall.claim(text="No room", minimum=20)
    hall.hero.apply(hall.roll("debate_refute", [2] * 8, claim=claim, evidence="Map"))
    chart = table.find(Evidence, name="Map")
    with refused("That is for the GM to say"):
        table.do(table.sam, "evidence_judge", evidence=chart, enters="on")
    table.do(table.gm, "evidence_judge", evidence=chart, enters="on")
    assert (hall.cards(), hall.in_play()) == ({"No room": 18}, ["Rags", "Seal", "Map"])


def test_a_turn_out_of_order_or_with_the_wrong_dice_is_refused(table):
    """SOC-2, SOC-3, SOC-8."""
    hall = Hall(table)
    for pool in (["Might"], ["Wits", "Zweihander"]):
        with refused(f"{pool[-1]} wins no arguments"):
            hall.roll("debate_argue", [], pool, text="Or else")
    with refused("Hero is not yours to play"):
        hall.roll("debate_argue", [], by=table.kit, text="Me too")
    with refused("Hero has the floor"):
        hall.claim(text="Silence")

    ours = table.do(table.sam, "evidence_present", speaker=hall.ours, name="Log", dice="3d6")
    with refused("Warden has the floor"):
        hall.roll("debate_argue", [], text="And another thing")
    theirs = table.do(table.gm, "evidence_present", speaker=hall.warden, name="Spy", dice="3D4")
    with refused("Choose two pieces"):
        table.do(table.gm, "evidence_resolve", pieces=[ours])
    table.do(table.gm, "evidence_resolve", pieces=[ours, theirs])
    assert [(each.name, each.dice) for each in hall.board.evidence] == [("Log", "3d4")]

    hall.roll("debate_argue", [8, 8, 8], text="Read it")
    with refused("Hero's check is on the table"):
        table.do(table.gm, "debate_close", debate=hall.debate, winner="")


def test_three_outcomes_are_totalled_and_initiative_orders_the_speakers(table):
    """SOC-2, SOC-9, R14, R22."""
    hall = Hall(table, others="A toll", voices="Warden, Clerk")
    toll = hall.board.sides[2].position
    table.do(table.gm, "debate_order", debate=hall.debate, dice="2d8", faces=[7, 2, 8, 8])
    hall.hero.apply(hall.hero.roll("Wits", call=Check.objects.get(CALLED), faces=[2, 2, 3]))
    assert [each.name for each in hall.board.speakers] == ["Clerk", "Hero", "Warden"]

    table.amend("speaker_edit", "speaker", fresh(hall.warden), place=1, position=toll)
    assert hall.board.floor == table.find(Speaker, name="Warden")
    table.do(table.gm, "claim_concede", claim=hall.claim(text="Walls cost money"))
    assert (hall.board.tally, hall.board.leader) == ("Open 0, Shut 0 and A toll 3", toll)
