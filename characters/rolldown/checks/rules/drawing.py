"""A result as dice to draw: shaped by size, toned by source, and bunched as they are grouped."""

from campaigns.core.words import counted
from campaigns.rolls.faces import Bunch, Face

from .hand import Demand, Hand
from .result import Lot, Result


def own_dice(hand: Hand) -> list[Face]:
    """Parallel to `Hand.faces`."""
    faces = []
    for each in hand.own:
        source = each.source
        for place, face in enumerate(each.faces):
            note = source.name if place < each.rolled else f"{source.name}, pushed"
            faces.append(Face(source.size, str(face), source.kind, note))
    return faces


def demanded(demand: Demand) -> tuple[Face, ...]:
    source, tone = demand.source, "debuff" if demand.debuff else "contested"
    return tuple(Face(source.size, str(face), tone, source.name) for face in demand.faces)


def spare(result: Result) -> Lot:
    placed = {place for lot in result.grouping.groups + result.grouping.covers for place in lot}
    return tuple(place for place in range(len(result.hand.faces)) if place not in placed)


def bunches(result: Result) -> tuple[Bunch, ...]:
    """The groups, then each demand beside what covers it, then the spare dice."""
    if result.hand.totals:
        return ()
    faces = own_dice(result.hand)

    def drawn(lot: Lot) -> tuple[Face, ...]:
        return tuple(faces[place] for place in lot)

    tray = [
        Bunch(drawn(lot), str(result.total(lot)), scores=lot in result.scoring)
        for lot in result.grouping.groups
    ]
    guard: tuple[Face, ...] = ()
    for demand, lot in zip(result.hand.demands, result.grouping.covers, strict=True):
        met = result.total(lot) >= demand.need
        if demand.defending and not lot:
            guard += demanded(demand)
            continue
        words = ("not met", "met") if demand.debuff else ("uncovered", "covered")
        words = ("not cancelled", "cancelled") if demand.defending else words
        label = f"{demand.source.name} {demand.need} {words[met]}" if demand.debuff else words[met]
        tray.append(Bunch(demanded(demand) + drawn(lot), label))
    lost = result.hand.rival.cancels if result.hand.rival else ()
    if left := tuple(place for place in spare(result) if place not in lost):
        tray.append(Bunch(drawn(left), "spare"))
    if lost:
        tray.append(Bunch(drawn(lost), "cancelled"))
    if guard:
        tray.append(Bunch(guard, f"defence: {counted(result.resisted, 'group')}"))
    return tuple(tray)
