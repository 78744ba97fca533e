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
