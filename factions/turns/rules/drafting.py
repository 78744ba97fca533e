"""Turns as a draft: each action in a slot of its own, for the GM to rule on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from hashlib import sha256

import msgspec

import dice
from characters.rolldown.sheet.rules import Source
from factions.briefing.rules import Item, Review, Slot, Verdict

from . import effects as fx
from .acting import LONGEST_NAME, Act
from .deciding import ACTED, ATTACKED, RESTED, Why
from .effects import Board, board_of
from .state import Action, Mode, Order, RedLine, World
from .telling import tell
from .turn import Turn, acting_order, places


@dataclass
class Watched:
    """The GM as referee, through the slot's edits."""

    slot: Slot

    def dice_for(self, pool: list[Source]) -> dice.Rng:
        return self.slot.dice(" ".join(source.dice for source in pool))

    def number(self, name: str, label: str, value: int, low: int, high: int) -> int:
        return self.slot.number(name, label, value, low, high)

    def name(self, value: str) -> str:
        return self.slot.words("name", "What it gains is called", value, LONGEST_NAME)

    def key(self) -> str:
        return sha256(f"{self.slot.seed} {self.slot.name}".encode()).hexdigest()[:12]


def play(world: World, review: Review) -> list[Item]:
    """Every turn that is owed, each played on what the one before left."""
    board, items = board_of(world), []
    on_hold = set(review.on_hold)
    for number, key, slots in _programme(world, review):
        turn = Turn(world, board, key, on_hold - {ACTED, ATTACKED, RESTED})
        for slot in slots.values():
            if not slot.is_open:
                turn.used.update(slot.ruling.uses)
                on_hold.update(slot.ruling.uses if slot.is_held else ())
        for place, slot in slots.items():
            if slot.is_open and (item := _fill(turn, place, slot)):
                on_hold.update(item.uses if slot.is_held or item.hold else ())
                items.append(replace(item, when=f"Turn {number}" * (world.owed > 1)))
    return items


def _programme(world: World, review: Review) -> list[tuple[int, str, dict[str, Slot]]]:
    """Each faction's turn, with its slots by place."""
    programme = [
        (
            number,
            faction.key,
            {
                place: review.slot(f"{faction.key} {place}" + f" turn {number}" * (number > 1))
                for place in places(faction)
            },
        )
        for number in range(1, world.owed + 1)
        for faction in acting_order(world)
    ]
    # Where nothing happened, nothing can start to once something later has been accepted.
    settled: set[str] = set()
    for _, key, slots in reversed(programme):
        for slot in reversed(slots.values()):
            if slot.ruling.verdict == Verdict.ACCEPTED:
                settled.update(slot.ruling.touches)
            elif key in settled and not slot.ruling.touches:
                slot.is_open = False
    return programme


def _fill(turn: Turn, place: str, slot: Slot) -> Item | None:
    """Later actions see what this one did, unless it is held."""
    board, used = turn.board, set(turn.used)
    before = dict(board)
    memo = slot.ruling.memo if slot.is_held else None
    bound = msgspec.convert(memo, tuple[Order, Why]) if memo else None
    act = turn.fill(place, Watched(slot), bound)
    if act is None:
        return None
    item = tell(act, before, slot.dice("portent"))
    hold = next(_objections(act, before, turn.world.red_lines), "")
    if hold or slot.is_held:
        board.update(before)
    else:
        for effect in item.effects[len(act.effects) :]:
            assert isinstance(effect, fx.Change)
            effect.apply(board)
    faction, order = act.faction, act.order
    touched = {faction.key, act.leader.branch, order.other, *(e.faction for e in act.effects)}
    spent = (fx.SpendOrder(order.key, faction=faction.key),) * (
        not (order.standing or order.project)
    )
    called_off = fx.ReportBack(
        order.key, "The GM ruled that it did not happen.", faction=faction.key
    )
    automatic = faction.mode == Mode.AUTOMATIC
    return slot.propose(
        replace(
            item,
            hold=hold,
            automatic=automatic,
            reveal=automatic and faction.reveals,
            touches=tuple(sorted(touched - {""})),
            uses=tuple(sorted(turn.used - used)),
            memo=None if order.action == Action.REST else msgspec.to_builtins((order, act.why)),
            if_vetoed=(*spent, called_off) if order.key else (),
        )
    )


def _objections(act: Act, before: Board, lines: tuple[RedLine, ...]) -> Iterator[str]:
    """Why it must wait for the GM, whatever the faction's mode."""
    order, keys, names = act.order, set[str](), []
    for effect in act.effects:
        match effect:
            case fx.Collapse():
                yield f"It would exhaust the last resource of {effect.name}."
            case fx.StepPool() if effect.faction == order.other:
                keys.add(effect.source.key)
                names.append(effect.source.name)
            case fx.LendResource():
                keys.add(effect.resource)
                names.append(effect.copy.name)
    if order.action == Action.ATTACK and act.roll:
        struck = act.roll.contested[0]
        keys |= {order.other, struck.key}
        names += [before[order.other].name, struck.name]
    if order.action == Action.ADVANCE and (arc := act.faction.arc(order.arc)):
        names.append(arc.steps[0].text)
        if len(arc.steps) == 1:
            keys.add(arc.key)
    text = "\n".join([*names, order.name]).casefold()
    for line in lines:
        if line.key in keys or (line.words and line.words.casefold() in text):
            yield f"It would cross your red line: {line.text}."
