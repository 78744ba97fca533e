import pytest

from factions.founding.rules import Blueprint, Means
from tests.table import fresh, refused

pytestmark = pytest.mark.once


def xp(faction):
    return fresh(faction.actor).xp


def test_an_arc_pays_as_a_characters_does(table, militia):
    """FAC-12: +2 a step, -1 for each next step but the climax, and +4 for success."""
    arc, balances = militia.actor.arcs.get(), []
    with refused("taken in order"):
        table.do(table.gm, "faction_step_finish", scheme=arc.steps.last().scheme)
    for step in arc.steps.all():
        table.do(table.gm, "faction_step_finish", scheme=step.scheme)
        balances.append(xp(militia))

    assert (balances, fresh(arc).state) == ([1, 3, 4, 6], "told")
    table.do(table.gm, "faction_arc_judge", arc=arc, verdict="succeeded")
    assert xp(militia) == 10

    for pay, after in ((True, 10), (False, 10)):
        arc = table.do(
            table.gm, "faction_arc_add", faction=militia, title="More", step="Go", pay=pay
        )
        assert xp(militia) == 10 - 2 * pay
        table.do(table.gm, "faction_arc_judge", arc=arc, verdict="abandoned")
        assert xp(militia) == after


def test_a_steps_clock_goes_by_the_steps_own_text(table, militia):
    scheme = militia.actor.arcs.get().step.scheme
    table.set(scheme.step, text="Ring the bell")

    table.do(table.gm, "clock_tick", clock=scheme.clock, by=1)

    assert table.lines(table.gm)[-1] == "ticked Ring the bell: 0 → 1 of 3"


def test_a_leading_player_spends_the_factions_xp(table, militia, mira):
    """FAC-6, FAC-13."""
    soldiers, chest = militia.holdings.all()
    table.do(table.gm, "leader_add_player", faction=militia, actor=mira)
    table.do(table.gm, "faction_reveal", faction=militia, known=True)
    table.do(table.gm, "faction_xp_award", faction=militia, amount=14, reason="Taxes")
    with refused("no longer on the table"):
        table.do(table.kit, "resource_buy", faction=militia, name="Mules", sort="asset")

    table.do(table.sam, "faction_advance", faction=militia, choice=f"{chest.pool.key}-size")
    table.do(table.sam, "resource_buy", faction=militia, name="Mules", sort="asset")
    table.do(table.sam, "tie_buy", faction=militia, name="The mayor", stance="friendly")
    promotion = {"holding": soldiers, "name": "Kade", "stat": "Might", "skill": "Drill"}
    table.do(table.sam, "leader_promote", faction=militia, **promotion)

    assert xp(militia) == 14 - 4 - 3 - 2 - 4
    assert [source.dice for source in militia.actor.sources] == ["2d4", "1d10", "1d4", "1d4"]
    assert [source.dice for source in militia.leaders.last().actor.sources] == ["2d8", "2d6"]
    with refused("costs 3 XP, and there is 1"):
        table.do(table.sam, "resource_buy", faction=militia, name="Oxen", sort="asset")
    table.undo(table.sam)
    assert (xp(militia), militia.leaders.count()) == (5, 2)


def test_sub_factions_have_one_parent_and_no_cycles(table, militia, found):
    """FAC-3, FAC-13."""
    crown, squad = found(Blueprint("Crown")), found(Blueprint("Squad"))
    table.do(table.gm, "faction_xp_award", faction=crown, amount=5, reason="Conquest")
    table.do(table.gm, "leader_integrate", faction=crown, branch=militia, pay=True)
    table.do(table.gm, "leader_integrate", faction=militia, branch=squad)

    assert xp(crown) == 0
    with refused("reports to it"):
        table.do(table.gm, "leader_integrate", faction=squad, branch=crown)
    with refused("one parent"):
        table.do(table.gm, "leader_integrate", faction=crown, branch=squad)
    for name in "ABC":
        table.do(table.gm, "leader_add", faction=militia, name=name)
    with refused("5 leaders at most"):
        table.do(table.gm, "leader_add", faction=militia, name="D")


def test_a_fallen_stronghold_takes_its_rooms_with_it(table, found, mira):
    """FAC-16."""
    held = (
        Means("Fort", "facility", "2d8", stronghold=True),
        Means("Infirmary", "facility", "1d6", housed_in="Fort"),
    )
    order = found(Blueprint("Order", resources=held))
    fort, infirmary = order.holdings.all()

    table.do(table.gm, "resource_step", holding=fort, by=-3)

    assert fresh(infirmary).at_hand.exhausted
    with refused("no dice to lend"):
        table.do(table.gm, "loan_open", faction=order, holding=infirmary, borrower=mira.record)
    with refused("Only a facility"):
        table.do(
            table.gm,
            "resource_add",
            faction=order,
            name="Monks",
            sort="personnel",
            dice="1d6",
            housed_in=fort,
        )
    table.do(table.gm, "resource_step", holding=fort, by=1)
    assert fresh(infirmary).at_hand.dice == "1d6"
    with refused("lent whole"):
        table.do(table.gm, "loan_open", faction=order, holding=fort, borrower=mira.record, count=1)


def test_a_spent_faction_waits_for_the_gm_who_may_leave_a_remnant(table, militia):
    """FAC-10, FAC-17."""
    soldiers, chest = militia.holdings.all()
    table.do(table.gm, "tie_add", faction=militia, name="The mayor", stance="allied", dice="2d8")
    table.do(table.gm, "faction_dormancy", faction=militia, dormant=True)
    assert not fresh(militia).is_active
    for holding in (soldiers, chest):
        table.do(table.gm, "resource_step", holding=holding, by=-6)

    assert fresh(militia).state == "inactive"
    with refused("fall at once"):
        table.do(table.gm, "faction_revive", faction=militia)
    table.do(table.gm, "faction_revive", faction=militia, holdings=[soldiers])
    assert (fresh(militia).state, fresh(soldiers.pool).size) == ("active", 4)

    left = {"leaders": [*militia.leaders.all()], "holdings": [chest], "ties": [*militia.ties.all()]}
    with refused("who gets what is left"):
        table.do(table.gm, "faction_dissolve", faction=militia, **left)
    table.do(table.gm, "faction_dissolve", faction=militia, remnant="Diehards", **left)

    heir = table.find(type(militia), name="Diehards")
    assert fresh(militia).state == "dissolved"
    assert [str(leader) for leader in heir.leaders.all()] == ["Brass"]
    assert [(s.name, s.dice) for s in heir.actor.sources] == [
        ("Pay chest", "1d6"),
        ("The mayor", "2d6"),
    ]
    table.undo()
    assert fresh(militia).is_active
