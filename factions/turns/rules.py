"""A faction turn, resolved off-screen with the players' own check (FAC-5)."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from characters.rolldown.checks import rules as checks
from characters.rolldown.checks.rules.drawing import bunches
from characters.rolldown.sheet.rules import Kind, Source
from factions.briefing.rules import Effect, Item, Review, Slot, TickClock, choose

from . import portents

MOST_LEADERS = 5
STEP_SEGMENTS = 3
ARC_TARGET, ARC_MINIMUM = 9, 1  # R60
REPLENISH_TARGET = 7  # R59
RESOURCES_ROLLED = 2  # R55


@dataclass(frozen=True)
class Step:
    """The next step of one arc."""

    key: str
    arc: str
    text: str
    portent: str
    clock: str
    filled: int
    arc_key: str = ""


@dataclass(frozen=True)
class Faction:
    key: str
    name: str
    leaders: tuple[str, ...]
    resources: tuple[Source, ...]
    steps: tuple[Step, ...]


class StepPool(Effect, frozen=True):
    source: Source
    by: int

    def describe(self) -> str:
        return f"{self.source.name}: {self.source.dice} → {self.source.stepped(self.by).dice}"


class FinishStep(Effect, frozen=True):
    step: str
    text: str

    def describe(self) -> str:
        return f"Step done: {self.text}"


def play(world: tuple[Faction, ...], review: Review) -> list[Item]:
    """R53: factions with more leaders go first, and then the older."""
    in_order = sorted(world, key=lambda faction: -len(faction.leaders))
    return [item for faction in in_order for item in Turn(faction, review).take()]


def leader_dice(leader: str) -> list[Source]:
    """R54: a leader with no sheet. Nothing is stored, as R53 restores them every turn."""
    return [
        Source("", leader, Kind.STAT, 2, 8, 8),
        Source("", f"{leader}'s skill", Kind.SKILL, 2, 6, 6),
    ]


@dataclass
class Turn:
    """One faction's turn. Each action sees the resources as the one before left them."""

    faction: Faction
    review: Review
    resources: dict[str, Source] = field(init=False)
    untried: list[Step] = field(init=False)

    def take(self) -> Iterator[Item]:
        self.resources = {source.key: source for source in self.faction.resources}
        if self.resources and all(source.exhausted for source in self.resources.values()):
            truth = "Every resource is exhausted. It is inactive until you restore one."  # R66
            yield from self._fill("inactive", lambda _: Item(self.faction.name, "No turn", truth))
            return
        self.untried = list(self.faction.steps)
        for place, leader in enumerate(self.faction.leaders[:MOST_LEADERS]):
            yield from self._fill(str(place), partial(self._act, leader))
        if self._needy():
            yield from self._fill("rest", lambda _: self._rest())

    def _fill(self, place: str, act: Callable[[Slot], Item]) -> Iterator[Item]:
        """Later actions see what this one did, unless the GM holds it or has already ruled."""
        slot, before = self.review.slot(f"{self.faction.key} {place}"), dict(self.resources)
        if not slot.is_open:
            self.untried = [step for step in self.untried if step.arc_key != slot.ruling.about]
            return
        yield slot.propose(act(slot))
        if slot.is_held:
            self.resources = before

    def _act(self, leader: str, slot: Slot) -> Item:
        """R57: mend what is badly hurt, else advance an arc, else mend anything, else wait."""
        needy = self._needy()
        if needy and (needy[0].exhausted or needy[0].steps_down >= 2):
            return self._replenish(slot, leader, f"{needy[0].name} is badly worn")
        if self.untried:
            return self._advance(slot, leader, self.untried.pop(0))
        if needy:
            return self._replenish(slot, leader, "no arc step is left to try")
        truth = f"{leader} waits. Another arc, or a next step, would give them work."
        return Item(self.faction.name, f"{leader} has nothing to do", truth, routine=True)

    def _advance(self, slot: Slot, leader: str, step: Step) -> Item:
        """R60: the margin fills the step's clock."""
        reads = (*self._reads(), (f"“{step.text}”", f"{step.filled} of {STEP_SEGMENTS}"))
        rolled = self._best_resources()
        result = self._roll(slot, [*leader_dice(leader), *rolled], ARC_TARGET, ARC_MINIMUM)
        gain = slot.number("gain", "Segments filled", result.margin, 0, STEP_SEGMENTS - step.filled)
        effects: list[Effect] = []
        if gain:
            effects.append(TickClock(step.clock, step.text, STEP_SEGMENTS, step.filled, gain))
        omen = slot.dice("portent")
        if step.filled + gain == STEP_SEGMENTS:
            effects.append(FinishStep(step.key, step.text))
            truth = f"{leader} has done it: {step.text}."
            portent = step.portent or choose(portents.STEP_DONE, omen)
        elif gain:
            truth = f"{leader} makes headway: {step.text}."
            portent = choose(portents.PROGRESS, omen)
        else:
            truth = f"{leader} gets nowhere: {step.text}. That is an opening for the party."
            portent = choose(portents.SETBACK, omen)
        effects += self._deplete(result, rolled)
        order = f"{leader} works on “{step.arc}”. {result.verdict} against {ARC_TARGET}."
        return Item(
            self.faction.name,
            order,
            truth,
            portent,
            bunches(result),
            reads,
            tuple(effects),
            about=step.arc_key,
        )

    def _replenish(self, slot: Slot, leader: str, why: str) -> Item:
        """R59: each group restores a step to whatever needs it most."""
        reads = self._reads()
        result = self._roll(slot, leader_dice(leader), REPLENISH_TARGET, 0)
        effects = [
            self._step(needy[0], 1) for _ in range(result.groups) if (needy := self._needy())
        ]
        return Item(
            self.faction.name,
            f"{leader} replenishes, as {why}. {result.verdict} against {REPLENISH_TARGET}.",
            f"{leader} rebuilds its strength." if effects else f"{leader} finds no help.",
            choose(portents.RECOVERY, slot.dice("portent")) if effects else "",
            bunches(result),
            reads,
            tuple(effects),
        )

    def _rest(self) -> Item:
        """R62: the neediest recovers fully, unless two are only a step down."""
        reads, (neediest, *others) = self._reads(), self._needy()
        if neediest.steps_down >= 2 or not others:
            effects = [self._step(neediest, neediest.steps_down)]
        else:
            effects = [self._step(neediest, 1), self._step(others[0], 1)]
        return Item(
            self.faction.name,
            "Every turn ends with a rest (house rule).",
            "It rests.",
            reads=reads,
            effects=tuple(effects),
            routine=True,
        )

    def _roll(self, slot: Slot, pool: list[Source], target: int, minimum: int) -> checks.Result:
        dice = " ".join(source.dice for source in pool)
        hand = checks.Hand(tuple(map(checks.Throw, pool)))
        return checks.unattended(hand, target, minimum, slot.dice(dice))

    def _best_resources(self) -> list[Source]:
        """R55: the best two, keeping one out so that a faction cannot exhaust itself."""
        usable = [source for source in self.resources.values() if not source.exhausted]
        usable.sort(key=lambda source: -source.count * source.size)
        return usable[:-1][:RESOURCES_ROLLED]

    def _deplete(self, result: checks.Result, rolled: list[Source]) -> list[Effect]:
        """R4, and R56: a botch costs the best resource rolled one more step."""
        hit = [source.key for source in result.depleted if source in rolled]
        effects: list[Effect] = [self._step(self.resources[key], -1) for key in hit]
        standing = [self.resources[s.key] for s in rolled if not self.resources[s.key].exhausted]
        if result.botched and standing:
            effects.append(self._step(standing[0], -1))
        return effects

    def _needy(self) -> list[Source]:
        """R59: exhausted first, then the most steps missing, then the oldest."""
        worn = (source for source in self.resources.values() if source.steps_down)
        return sorted(worn, key=lambda source: (not source.exhausted, -source.steps_down))

    def _step(self, source: Source, by: int) -> StepPool:
        self.resources[source.key] = source.stepped(by)
        return StepPool(source, by)

    def _reads(self) -> tuple[tuple[str, str], ...]:
        return tuple((f"{s.name} ({self.faction.name})", s.dice) for s in self.resources.values())
