from random import Random

import pytest

from characters.rolldown.checks import rules
from characters.rolldown.checks.rules.tally import shown, tally
from characters.rolldown.sheet.rules import Kind, Source

pytestmark = pytest.mark.once


def test_the_quick_check_throws_and_scores_exactly_as_a_players_check_does():
    """DICE-3, DICE-11, DICE-12"""
    rng = Random(5)

    def sources(fewest, most):
        sizes = rng.choices((4, 6, 8, 10, 12), k=rng.randint(fewest, most))
        return [Source("", "", Kind.RESOURCE, rng.randint(1, 3), size, size) for size in sizes]

    for seed in range(600):
        parts = sources(1, 5), sources(0, seed % 2), sources(0, 2)
        target, per_die = rng.randint(5, 13), seed % 4 == 1
        hand = rules.Hand(*(tuple(map(rules.Throw, part)) for part in parts), per_die)
        full = rules.unattended(hand, target, 1, Random(seed))

        quick = tally(*parts, target, Random(seed), per_die)

        assert (quick.groups, quick.uncovered) == (full.groups, full.score.uncovered)
        assert shown(quick, *parts, target, 1, per_die) == full
