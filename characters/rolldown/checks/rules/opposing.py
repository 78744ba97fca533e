"""Two rolls against each other (CBT-8, R18). Each side's hand holds what it needs of the other."""

from dataclasses import replace

from characters.rolldown.sheet.rules import Kind, Source

from .hand import Rival, Throw
from .result import Lot, Result, read

DEFENCE = "Defence"


def alone(result: Result) -> Result:
    """The same dice, as they would be read with nobody against them."""
    return read(replace(result.hand, rival=None), result.target, result.minimum)


def _free(defence: Result) -> Lot:
    """The dice that are left to group once the defender's own debuffs and hindrance are paid."""
    if any(demand.debuff for demand in defence.unmet):
        return ()
    paid = {place for lot in defence.grouping.covers for place in lot}
    return tuple(place for place in range(len(defence.hand.faces)) if place not in paid)


def facing(attack: Result, defence: Result, *, cancelling: bool) -> Rival:
    """What the attacker is up against. H3: real dice reported as totals can only be compared."""
    defence = alone(defence)
    if not cancelling or attack.hand.totals or defence.hand.totals:
        return Rival(groups=defence.groups)
    sizes = [each.source.size for each in defence.hand.own for _ in each.faces]

    def die(place: int) -> Throw:
        source = Source("", DEFENCE, Kind.DEBUFF, 1, sizes[place], sizes[place])
        return Throw(source, faces=(defence.hand.faces[place],))

    return Rival(dice=tuple(map(die, _free(defence))))


def faced(attack: Result, defence: Result) -> Rival:
    """What the defender is up against, and which of their dice it has taken."""
    cancelled = zip(_free(alone(defence)), attack.cancelled, strict=False)
    lost = tuple(place for place, gone in cancelled if gone)
    return Rival(groups=attack.groups, attacking=True, cancels=lost)
