import pytest

from campaigns.core.runner import COMMANDS
from characters.rolldown.advancement.models import Arc
from characters.rolldown.magic.models import Spell, Study, Teacher, Tome
from characters.rolldown.rest import pursuits
from characters.rolldown.rest.models import LongRest
from tests.table import fresh, refused

from .support import EXAMPLES, Wizard

pytestmark = pytest.mark.once


@pytest.fixture
def ada(table):
    wizard = Wizard(table)
    wizard.give("Evocation", "1d6", "skill")
    wizard.give("Tome", "2d6", "item")
    return wizard


def begin(ada, spell="Fireball", **how):
    how = {"tome": ada["Tome"]} | how
    return ada.table.do(ada.player, "study_begin", actor=ada.actor, spell=ada.spell(spell), **how)


def session(ada, study, faces, **apply):
    ada.table.do(ada.player, "study_session", study=study)
    check = ada.answer(faces)
    ada.apply(check, **apply)
    return check


def as_printed(ada, study, name):
    """Play one of the book's sessions, with its pools as it prints them."""
    case = EXAMPLES[name]
    for pool in case["pools"]:
        ada.table.set(ada[pool["name"]], size=pool["die"])
    check = session(ada, study, [face for pool in case["pools"] for face in pool["faces"]])
    assert (check.target, check.result.groups) == (case["target"], case["max_groups"])
    assert [ada[p["name"]].size for p in case["pools"]] == [p["die_after"] for p in case["pools"]]


def test_the_poor_wizard_needs_a_third_day(ada):
    """MAG-3, MAG-4, XP-9."""
    ada.table.set(ada["Wits"], size=6)
    study = begin(ada)
    assert (fresh(ada.actor).xp, study.clock.segments) == (8, 5)

    as_printed(ada, study, "study-poor-1")
    with refused("needs 1 long rest first"):
        session(ada, study, [])
    assert not pursuits.offered(ada.actor)
    ada.sleep()
    assert [each.label for each in pursuits.offered(ada.actor)] == ["Study Fireball"]
    as_printed(ada, study, "study-poor-2")
    assert (fresh(study.clock).filled, ada.page("Fireball").learned) == (4, False)
    with refused("no longer on the table"):
        ada.cast("Fireball", [])

    ada.sleep()
    ada.table.set(ada["Tome"], size=0)
    with refused("needs a tome that is not exhausted"):
        session(ada, study, [])


def test_the_wealthy_wizard_learns_it_in_a_day(ada):
    """MAG-3, MAG-5."""
    ada.table.set(ada["Wits"], size=6)
    study = begin(ada, mentor=ada.give("Mentor", "3d10", "relationship"))

    as_printed(ada, study, "study-mentor")

    known = ada.page("Fireball")
    assert (known.learned, known.complexity, known.minimum) == (True, 9, 1)


def test_a_hired_teacher_is_paid_and_spares_the_tome(ada, table):
    """MAG-4, MAG-5, R24."""
    relic = Tome.named(table.gm, "Ancient Artifact")
    with refused("not for sale"):
        table.do(table.sam, "tome_acquire", actor=ada.actor, tome=relic)
    tome = table.do(table.gm, "tome_acquire", actor=ada.actor, tome=relic)
    study = begin(ada, tome=tome, teacher=Teacher.named(table.gm, "Guild Instructor"))
    assert "Guild Instructor" not in [source.name for source in ada.actor.sources]

    check = session(ada, study, [2, 2, 2, 2, 1, 2, 2, 2, 2])
    assert (check.target, fresh(ada.actor).money) == (9, 450)
    assert ada.worn() == {"Guild Instructor": 6}

    ada.sleep()
    ada.sleep()
    assert ada.worn() == {}
    table.set(ada.actor, money=49)
    with refused("That costs 50"):
        session(ada, study, [])
    table.do(table.sam, "study_abandon", study=study)
    assert ada["Guild Instructor"].archived


def test_fruitless_days_build_momentum_and_botches_cost_more(ada, table):
    """MAG-6, R25."""
    table.set(ada.give("Riddle", "1d4", "debuff"), lasting=True, count=12)
    study, unmet = begin(ada), [4] * 12

    session(ada, study, [2] * 6 + unmet)
    ada.sleep()
    session(ada, study, [2] * 7 + unmet)
    assert (ada["Dawning insight"].size, ada.worn()) == (6, {})

    ada.sleep()
    session(ada, study, [2, 2, 2, 1, 2, 2, 2, *unmet], setback="break")
    assert (ada.worn(), fresh(study).rests_due) == ({"Evocation": 4, "Tome": 4}, 2)

    table.set(study, rests_due=0)
    table.set(ada["Tome"], size=6)
    session(ada, study, [1, 2, 2, 2, 2, 2, 2, *unmet], setback="wear")
    assert ada["Tome"].size == 0

    table.set(study, rests_due=0)
    table.set(ada["Tome"], size=6)
    session(ada, study, [1, 2, 2, 2, 2, 2, 2, *unmet], setback="miscast")
    assert "miscast Fireball" in table.read(table.gm, "panel", "magic")
    table.do(table.gm, "miscast_tell", study=study, what="Smoke", debuff="Singed")
    assert ada.passing()["Singed"] == "1d4"


def test_taking_up_a_spell_needs_a_source_xp_and_for_a_great_one_an_arc(ada, table):
    """XP-9."""
    with refused("from a tome or a teacher"):
        begin(ada, tome="")
    with refused("It takes a completed arc"):
        begin(ada, "Teleport")
    with table.arranging():
        arc = Arc.objects.create(actor=ada.actor, title="Mastery", state="succeeded")
    begin(ada, "Teleport", arc=arc)
    assert fresh(arc).opened == "Teleport"
    with refused("a spell of that name already"):
        begin(ada, "Teleport")
    table.set(ada.actor, xp=1)
    with refused("That costs 2 XP"):
        begin(ada)
    assert Study.objects.count() == 1


def test_the_shipped_magic_is_enough_to_play_with(table):
    """SET-4."""
    spells = Spell.visible_to(table.sam)
    sketches = {"Fireball", "Ice Storm", "Counterspell"}
    assert {each.name for each in spells if each.incomplete} == sketches
    assert sum(bool(each.block.tiers) for each in spells if not each.incomplete) >= 12
    assert Spell.named(table.sam, "Meteor Swarm").block.sizes == [8, 10, 12, 14, 16]
    tomes = {each.dice for each in Tome.visible_to(table.sam)}
    fees = {each.dice: each.fee for each in Teacher.visible_to(table.sam)}
    assert (tomes, fees) == ({"1d6", "2d6", "2d8", "3d8"}, {"1d6": 10, "2d8": 50, "3d10": 200})


def test_a_long_rest_waits_for_the_nights_study(ada, table):
    """MAG-3."""
    study = begin(ada, "Shield")
    table.do(table.gm, "camp_make", **form_of("camp_make", table.gm) | {"site": "secure"})
    sheet = form_of("evening_spend", table.sam, actor=ada.actor.key)
    assert sheet["pursuit"] == study.key

    table.do(table.sam, "evening_spend", **sheet)
    assert not table.find(LongRest).over
    ada.apply(ada.answer([7, 7, 7, 2, 2]))

    assert table.find(LongRest).over
    assert (ada.page("Shield").learned, fresh(study).rests_due) == (True, 0)


def form_of(command, seat, **initial):
    """A form's values, as it opens."""
    form = COMMANDS[command].form(seat=seat, initial=initial)
    return {each.name: each.value() for each in form if each.value() is not None}
