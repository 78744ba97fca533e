"""All that a faction turn may change. Each is stored under its class's name, for good."""

from collections.abc import Iterable
from dataclasses import replace as altered
from typing import ClassVar

from msgspec.structs import replace

from characters.rolldown.sheet.rules import Kind, Source
from factions.briefing.rules import Effect, Item
from factions.holdings.rules import Lent

from .state import Deed, Faction, Resource, Tie, World
from .wording import bare, the

REMEMBERED = 16

Board = dict[str, Faction]  # The factions by key, while a turn changes them.


class Change(Effect, frozen=True, kw_only=True):
    faction: str = ""

    def apply(self, board: Board) -> None:
        board[self.faction] = self.on(board[self.faction])

    def on(self, faction: Faction) -> Faction:
        raise NotImplementedError


class StepPool(Change, frozen=True):
    source: Source
    by: int
    owner: str = ""  # Named when it is not the faction that acts.

    def describe(self) -> str:
        name = self.source.name + (f" ({bare(self.owner)})" if self.owner else "")
        if self.source.kind == Kind.RELATIONSHIP:
            name = f"Tie with {the(name)}"
        return f"{name}: {self.source.dice} → {self.source.stepped(self.by).dice}"

    def apply(self, board: Board) -> None:
        faction, key = board[self.faction], self.source.key
        for place, each in enumerate(held := faction.resources):
            if each.source.key == key:
                now = replace(each, source=each.source.stepped(self.by))
                resources = (*held[:place], now, *held[place + 1 :])
                board[self.faction] = replace(faction, resources=resources)
                if now.borrowed_from:
                    _tell_lender(board, *now.borrowed_from, now.source.size)
                return
        board[self.faction] = self.on(faction)

    def on(self, faction: Faction) -> Faction:
        def moved(source: Source) -> Source:
            return source.stepped(self.by) if source.key == self.source.key else source

        return replace(
            faction,
            ties=tuple([replace(tie, source=moved(tie.source)) for tie in faction.ties]),
            effects=tuple([each for each in map(moved, faction.effects) if not each.spent]),
            leaders=tuple(
                [
                    replace(each, sheet=tuple(map(moved, each.sheet))) if each.sheet else each
                    for each in faction.leaders
                ]
            ),
        )


def _tell_lender(board: Board, lender: str, key: str, size: int) -> None:
    """R66 counts dice that are away, so the lender keeps track of them."""
    if lender in board and (own := board[lender].resource(key)) and own.lent:
        board[lender] = _with_loan(board[lender], key, altered(own.lent, size=size))


def _with_loan(faction: Faction, key: str, lent: Lent) -> Faction:
    held = (replace(r, lent=lent) if r.source.key == key else r for r in faction.resources)
    return replace(faction, resources=tuple(held))


class FillClock(Change, frozen=True):
    """Of an arc's step, or of a project."""

    clock: str
    name: str
    segments: int
    before: int
    by: int

    def describe(self) -> str:
        return f"{self.name}: {self.before} → {self.before + self.by} of {self.segments}"

    def on(self, faction: Faction) -> Faction:
        arcs, orders = list(faction.arcs), list(faction.orders)
        for place, arc in enumerate(arcs):
            if arc.steps and (step := arc.steps[0]).clock == self.clock:
                step = replace(step, filled=step.filled + self.by)
                arcs[place] = replace(arc, steps=(step, *arc.steps[1:]))
        for place, order in enumerate(orders):
            if (project := order.project) and project.clock == self.clock:
                project = replace(project, filled=project.filled + self.by)
                orders[place] = replace(order, project=project)
        return replace(faction, arcs=tuple(arcs), orders=tuple(orders))


class FinishStep(Change, frozen=True):
    step: str
    text: str
    xp_before: int = 0
    xp: int = 0

    def describe(self) -> str:
        return "Step done" + (f": XP {self.xp_before} → {self.xp_before + self.xp}" * bool(self.xp))

    def on(self, faction: Faction) -> Faction:
        arcs = (
            replace(
                arc,
                steps=arc.steps[1:],
                behind=self.text,
                told=arc.steps[0].final and len(arc.steps) == 1,
            )
            if arc.steps and arc.steps[0].key == self.step
            else arc
            for arc in faction.arcs
        )
        return replace(faction, arcs=tuple(arcs), xp=faction.xp + self.xp)


class GainResource(Change, frozen=True):
    """Its key is chosen here, so that a later turn of the same draft can already use it."""

    resource: Resource

    def describe(self) -> str:
        new = self.resource
        kind = "stronghold" if new.stronghold else new.sort
        return f"New {kind}: {new.source.name} {new.source.dice}"

    def on(self, faction: Faction) -> Faction:
        return replace(faction, resources=(*faction.resources, self.resource))


class GainTie(Change, frozen=True):
    tie: Tie

    def describe(self) -> str:
        return f"New relationship: {self.tie.source.name} {self.tie.source.dice}"

    def on(self, faction: Faction) -> Faction:
        return replace(faction, ties=(*faction.ties, self.tie))


class LendResource(Change, frozen=True):
    resource: str
    copy: Source  # What the borrower rolls.
    borrower: str
    name: str
    detached: bool

    def describe(self) -> str:
        return f"{self.copy.name} {self.copy.dice}: at home → lent to {self.name}"

    def apply(self, board: Board) -> None:
        lent = Lent(self.detached, self.copy.count, self.copy.size)
        board[self.faction] = _with_loan(board[self.faction], self.resource, lent)
        if self.borrower in board:
            taken = Resource(self.copy, borrowed_from=(self.faction, self.resource))
            GainResource(taken, faction=self.borrower).apply(board)


class Provoke(Change, frozen=True):
    by: str
    name: str

    def describe(self) -> str:
        return f"{self.name} bears a grudge"

    def on(self, faction: Faction) -> Faction:
        known = self.by in faction.grudges
        return faction if known else replace(faction, grudges=(*faction.grudges, self.by))


class DropGrudges(Change, frozen=True):
    """R57 answers only attacks since a faction's last turn."""

    def describe(self) -> str:
        return ""

    def on(self, faction: Faction) -> Faction:
        return replace(faction, grudges=())


class Collapse(Change, frozen=True):
    name: str

    def describe(self) -> str:
        return f"{self.name}: active → inactive"

    def on(self, faction: Faction) -> Faction:
        return replace(faction, fallen=True)


class SpendOrder(Change, frozen=True):
    order: str

    def describe(self) -> str:
        return ""

    def on(self, faction: Faction) -> Faction:
        return replace(faction, orders=tuple([o for o in faction.orders if o.key != self.order]))


class ReportBack(Change, frozen=True):
    """How an order went, in words that whoever gave it may read."""

    cosmetic: ClassVar[bool] = True

    order: str
    text: str

    def describe(self) -> str:
        return ""

    def on(self, faction: Faction) -> Faction:
        return faction


class Remember(Change, frozen=True):
    cosmetic: ClassVar[bool] = True

    deed: Deed

    def describe(self) -> str:
        return ""

    def on(self, faction: Faction) -> Faction:
        return replace(faction, memory=(*faction.memory, self.deed)[-REMEMBERED:])


def board_of(world: World) -> Board:
    return {faction.key: faction for faction in world.factions}


def after(world: World, items: Iterable[Item]) -> World:
    """The world once a draft is accepted. As with "Accept all", what is held does not happen."""
    board = board_of(world)
    for item in items:
        for effect in () if item.hold else item.effects:
            assert isinstance(effect, Change)
            effect.apply(board)
    return replace(world, factions=tuple(board.values()))
