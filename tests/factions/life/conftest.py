import pytest

from factions.founding.building import establish
from factions.founding.rules import Blueprint, Chief, Means, arc

from .people import envoy

MILITIA = Blueprint(
    "The Militia",
    leaders=(Chief("Brass"),),
    resources=(Means("Soldiers", "personnel", "2d6"), Means("Pay chest", "asset", "1d8")),
    steps=arc(
        "Keep the peace", ("Muster", ""), ("March", ""), ("Fight", ""), ("Go home", "Bells.")
    ),
)


@pytest.fixture
def found(table):
    def found(plan):
        with table.arranging() as ctx:
            return establish(ctx, plan)

    return found


@pytest.fixture
def militia(found):
    return found(MILITIA)


@pytest.fixture
def mira(table):
    return envoy(table)
