import pytest

from .city import City


@pytest.fixture
def city(reforged, monkeypatch):
    return City(reforged, monkeypatch)
