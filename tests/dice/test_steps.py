"""DICE-5, R4: the ladder of die sizes."""

import pytest

from dice.steps import EXHAUSTED, momentum_die, step, steps_between


def test_a_d20_wears_down_one_size_at_a_time_until_it_is_exhausted():
    assert [step(20, -by) for by in range(8)] == [20, 12, 10, 8, 6, 4, EXHAUSTED, EXHAUSTED]


def test_recovery_starts_at_a_d4_and_stops_at_the_maximum():
    assert [step(EXHAUSTED, by, maximum=8) for by in range(1, 5)] == [4, 6, 8, 8]
    assert step(12, 5) == 20


def test_a_die_above_its_maximum_is_not_shrunk_by_resting_and_depletes_as_usual():
    assert step(12, 1, maximum=6) == 12
    assert step(12, -1, maximum=6) == 10


def test_the_steps_to_full_recovery_are_counted():
    assert [steps_between(size, 10) for size in (EXHAUSTED, 6, 10, 12)] == [4, 2, 0, 0]


def test_a_size_that_is_not_on_the_ladder_is_refused():
    with pytest.raises(ValueError, match="no d7"):
        step(7, 1)


def test_the_momentum_die_grows_with_the_excess():
    """DICE-9."""
    earned = {0: 0, 5: 0, 6: 4, 7: 4, 8: 6, 9: 6, 10: 8, 11: 8, 12: 10, 19: 10, 20: 12, 99: 12}

    assert {excess: momentum_die(excess) for excess in earned} == earned
