import pytest

from .support import Hero


@pytest.fixture
def hero(table):
    return Hero(table)
