import pytest

from factions.aid.models import Favour
from factions.founding.rules import Blueprint
from factions.loans.models import Loan
from tests.table import fresh, refused

pytestmark = pytest.mark.once


def roll(table, check, faces):
    """The pool that the roll screen starts from."""
    pools = {pool.kind: pool for pool in check.actor.pools.filter(key__in=check.pool)}
    table.do(table.sam, "check_roll", actor=check.actor, call=check, faces=faces, **pools)
    table.do(table.sam, "check_settle", check=check)


def test_mira_borrows_the_militias_soldiers(table, militia, mira):
    """FAC-15, FAC-9: the book's second example, with a 1 when the soldiers come home."""
    soldiers = militia.holdings.first()
    check = table.do(
        table.gm, "aid_request", faction=militia, actor=mira, wish="A squad", favour=9, minimum=1
    )
    roll(table, check, (6, 3, 5, 4))
    table.do(table.gm, "aid_answer", favour=table.find(Favour), holding=soldiers)

    loan = table.find(Loan)
    assert (loan.pool.source.dice, fresh(soldiers).at_hand.dice) == ("2d6", "2d4")
    own = table.do(table.sam, "check_roll", actor=mira, buffs=[loan.pool], faces=(4, 4))
    assert own.result.groups == 1
    with refused("Roll for it first"):
        table.do(table.gm, "loan_close", loan=loan)
    with refused("Only the GM, or a player who leads"):
        table.do(table.sam, "loan_roll", loan=loan)
    table.do(table.gm, "loan_roll", loan=loan, faces=(1, 5))
    with refused("nothing to roll"):
        table.do(table.gm, "loan_roll", loan=loan)
    table.do(table.gm, "loan_close", loan=loan)
    assert fresh(soldiers).at_hand.dice == "2d4"
    assert "Soldiers" not in [source.name for source in mira.sources]


def test_partial_success_needs_conditions_and_a_botch_sours_things(table, militia, mira):
    """FAC-15."""
    asking = {"faction": militia, "actor": mira, "wish": "Gold", "favour": 11}
    roll(table, table.do(table.gm, "aid_request", minimum=2, **asking), (6, 5, 2, 2))
    with refused("Their conditions"):
        table.do(table.gm, "aid_answer", favour=table.find(Favour, partial=True))

    roll(table, table.do(table.sam, "aid_request", **asking), (1, 2, 2, 2))

    assert [source.dice for source in mira.sources] == ["2d4", "1d6", "1d4"]
    assert Favour.objects.count() == 1


def test_a_won_quest_moves_the_arc_pays_a_bonus_and_is_remembered(table, militia, mira):
    """FAC-6, FAC-12, FAC-15."""
    scheme, chest = militia.actor.arcs.get().step.scheme, militia.holdings.last()
    quest = table.do(table.gm, "quest_add", name="Find recruits", patron=militia, scheme=scheme)
    seen = table.read(table.sam)
    assert fresh(scheme).reserved
    assert "Find recruits" in seen
    assert "The Militia" not in seen

    ending = {"won": True, "bonus": 3, "step": "done", "holding": chest, "steps": -1}
    table.do(table.gm, "quest_end", quest=quest, **ending)

    assert (fresh(scheme.step).done, fresh(militia.actor).xp, fresh(chest.pool).size) == (
        True,
        4,
        6,
    )
    table.do(table.gm, "tie_add", faction=militia, name="Rioters", stance="war", dice="1d4")
    table.do(table.gm, "faction_reveal", faction=militia, known=True)
    check = table.do(table.sam, "aid_request", faction=militia, actor=mira, wish="Pay", favour=9)
    roll(table, check, (2, 2, 2, 2, 2))
    assert (check.target, check.minimum) == (11, 1)
    assert fresh(check).result.hand.own[-1].source.dice == "1d6"
    assert len(fresh(check).result.hand.faces) == 5


def test_a_detachment_comes_back_as_worn_as_it_got(table, militia, found):
    """FAC-9."""
    soldiers, ally = militia.holdings.first(), found(Blueprint("Ally"))
    lending = {"faction": militia, "holding": soldiers, "borrower": ally, "count": 1}
    loan = table.do(table.gm, "loan_open", **lending)
    assert (loan.pool.source.dice, fresh(soldiers).at_hand.dice) == ("1d6", "1d6")
    with refused("no longer on the table"):
        table.do(table.gm, "loan_open", **lending)
    table.set(loan.pool, size=4)

    table.do(table.gm, "loan_close", loan=loan)

    assert (fresh(soldiers).at_hand.dice, ally.actor.sources) == ("2d4", [])
