"""Dice that fall as a test says, and Hypothesis settings that give the same run every time."""

from hypothesis import HealthCheck, settings

seeded = settings(
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=200,
    suppress_health_check=[HealthCheck.too_slow],
)


class Loaded:
    """A random source that deals out the given faces in order."""

    def __init__(self, *faces):
        self.left = list(faces)

    def randint(self, a, b):
        face = self.left.pop(0)
        assert a <= face <= b
        return face


def cut_in_three(total, rng):
    """Three faces that add up to the total."""
    a, b = sorted(rng.sample(range(1, total), 2))
    return a, b - a, total - b
