"""Work that takes the place of one scene of a long rest (R39). A chapter offers its own.

@offer
def projects(actor):
    for project in unfinished(actor):
        yield Pursuit(project.key, f"Work on {project}", partial(call_session, project=project))
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from characters.rolldown.checks.models import Check
from characters.rolldown.sheet.models import Actor

from .rules.recovery import Part


@dataclass(frozen=True)
class Pursuit:
    key: str
    label: str
    # Given the command's context. The night waits for the check that it returns, if any.
    begin: Callable[..., Check | None]
    only: Part | None = None  # The scene that it must replace, where the player has no choice.
    own: bool = True  # False for help with someone else's work, whose `begin` takes a `skill`.
    skill: str = ""  # The name of the one that such a helper would most likely bring.
    indoors: bool = False


Offer = Callable[[Actor], Iterable[Pursuit]]
_offers: list[Offer] = []


def offer(function: Offer) -> Offer:
    _offers.append(function)
    return function


def offered(actor: Actor) -> list[Pursuit]:
    return [pursuit for function in _offers for pursuit in function(actor)]


def usual(pursuits: Iterable[Pursuit], *, outdoors: bool) -> Pursuit | None:
    """What a sheet starts from: the character's own work, if it can be done here."""
    return next((each for each in pursuits if each.own and not (each.indoors and outdoors)), None)
