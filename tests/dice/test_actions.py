from fractions import Fraction
from itertools import product

import pytest

from dice import ActionOdds, action_odds
from dice.actions import ActionDie, Kind, assemble, cuts, throw, total
from tests.dice.support import Loaded

POOL, RISK, TRACE = Kind.POOL, Kind.RISK, Kind.TRACE


@pytest.mark.parametrize(
    ("pool", "risk", "trace", "kinds"),
    [
        (3, 1, None, (POOL, POOL, RISK)),
        (4, 2, "positive", (POOL, RISK, RISK, TRACE)),
        (4, 2, "negative", (POOL, POOL, RISK, TRACE)),
        (2, 5, None, (RISK, RISK)),  # D2
        (2, 5, "negative", (RISK, TRACE)),  # D2
        (2, 2, "positive", (RISK, RISK)),  # D4
        (2, 0, None, (POOL, POOL)),
        (0, 0, None, ()),
    ],
)
def test_risk_and_traces_swap_dice_without_changing_how_many_are_rolled(pool, risk, trace, kinds):
    """ACT-4, TRC-3."""
    assert assemble(pool, risk, trace) == kinds


@pytest.mark.parametrize(
    ("pool", "risk", "trace", "reason"),
    [
        (3, 0, "negative", "needs Risk 1"),  # D5
        (3, -1, None, "negative"),
        (-1, 1, None, "0 to 100"),
        (101, 1, None, "0 to 100"),
        (3, 1, "good", "'positive'"),
    ],
)
def test_an_impossible_pool_is_refused(pool, risk, trace, reason):
    with pytest.raises(ValueError, match=reason):
        assemble(pool, risk, trace)


@pytest.mark.parametrize(
    ("kind", "low", "middle", "six"), [(POOL, 0, 1, 2), (RISK, -1, 0, 1), (TRACE, 0, 1, 1)]
)
def test_each_kind_of_die_has_its_own_scores(kind, low, middle, six):
    """ACT-5."""
    scores = [ActionDie(kind, face).successes for face in range(1, 7)]

    assert scores == [low] * 3 + [middle] * 2 + [six]


@pytest.mark.parametrize("face", [0, 7])
def test_a_face_that_no_d6_has_is_refused(face):
    with pytest.raises(ValueError, match="1 to 6"):
        ActionDie(POOL, face)


def test_drake_totals_nothing_but_his_trace_earns_a_cut():
    """ACT-5, with the book's dice."""
    dice = throw(assemble(4, 2, "positive"), Loaded(4, 1, 3, 6))

    assert (total(dice), cuts(dice)) == (0, 1)


def test_only_a_six_on_the_trace_die_earns_a_cut():
    """ACT-5."""
    assert cuts(throw((POOL, RISK, TRACE), Loaded(6, 6, 5))) == 0


@pytest.mark.parametrize(
    ("pool", "risk", "trace", "ways"),
    [
        (3, 1, None, (81, 63, 72)),
        (4, 2, "positive", (675, 321, 300)),
        (4, 2, "negative", (324, 351, 621)),
    ],
)
def test_the_odds_at_cost_two_are_the_enumerated_ones(pool, risk, trace, ways):
    """ACT-5, D6."""
    expected = ActionOdds(*(Fraction(n, 6**pool) for n in ways))

    assert action_odds(pool=pool, risk=risk, cost=2, trace=trace) == expected


@pytest.mark.parametrize("trace", [None, "positive", "negative"])
@pytest.mark.parametrize(("pool", "risk"), [(1, 1), (2, 3), (3, 2), (4, 1)])
def test_the_odds_agree_with_trying_every_throw(pool, risk, trace):
    kinds = assemble(pool, risk, trace)
    totals = [total(map(ActionDie, kinds, faces)) for faces in product(range(1, 7), repeat=pool)]

    for cost in (1, 2, 3, 9):
        odds = action_odds(pool, risk, cost, trace)

        assert odds.failure * len(totals) == sum(n < 1 for n in totals)
        assert odds.partial * len(totals) == sum(1 <= n < cost for n in totals)
        assert odds.full * len(totals) == sum(n >= cost for n in totals)


@pytest.mark.parametrize("numbers", [(0, 1, 2), (3, 0, 2), (3, 1, 0)])
def test_there_are_no_odds_without_dice_risk_and_cost(numbers):
    """D3."""
    with pytest.raises(ValueError, match="1 or more"):
        action_odds(*numbers)
