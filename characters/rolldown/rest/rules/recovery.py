"""What resting restores. Each rule takes the sources chosen, and gives them back mended."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations

from campaigns.core.refusal import Refused
from characters.rolldown.sheet.rules import Kind, Source, unconscious
from dice.steps import LADDER, steps_between

SHORT_RESTS = 2
FULLY = len(LADDER)
BODY = (Kind.STAT, Kind.SKILL)
RESTED = (*BODY, Kind.RELATIONSHIP)

Sheet = Mapping[str, Source]  # By key.
Remedy = Callable[[Sequence[Source]], list[Source]]


class Task(StrEnum):
    PLY = "ply"
    REPAIR = "repair"
    SCOUT = "scout"
    AID = "aid"
    MAINTAIN = "maintain"
    REST = "rest"
    COME_ROUND = "come_round"


class Meal(StrEnum):
    PROVIDED = "provided"
    RATIONS = "rations"
    HALF = "half"
    NOTHING = "nothing"


class Moment(StrEnum):
    RECOVER = "recover"
    TALK = "talk"
    BEFRIEND = "befriend"
    TRAIN = "train"


class Part(StrEnum):
    """The four scenes of a long rest."""

    TASK = "task"
    MEAL = "meal"
    MOMENT = "moment"
    SLEEP = "sleep"


# R31: the days of rations, or of water, that each meal takes.
PORTIONS = {Meal.RATIONS: 1, Meal.HALF: 0.5}
FILLING = (Meal.PROVIDED, Meal.RATIONS)


def portion(meal: Meal) -> float:
    """How much of a day's need it meets."""
    return 1 if meal in FILLING else PORTIONS.get(meal, 0)


def best_meal(provided: bool, days: float) -> Meal:
    affordable = (meal for meal, needed in PORTIONS.items() if needed <= days)
    return Meal.PROVIDED if provided else next(affordable, Meal.NOTHING)


def _require(chosen: Iterable[Source], kinds: Sequence[Kind], rule: str) -> None:
    if any(source.kind not in kinds for source in chosen):
        raise Refused(rule)


def _one_or_several(chosen: Sequence[Source], scene: str, most: int = 2) -> list[Source]:
    if len(chosen) > most:
        raise Refused(f"{scene} restores one thing fully, or {most} by a step each.")
    return [source.stepped(FULLY if len(chosen) == 1 else 1) for source in chosen]


def require_short_rest(taken: int) -> None:
    """REST-1."""
    if taken >= SHORT_RESTS:
        raise Refused(f"A day has {SHORT_RESTS} short rests. The next comes after a long rest.")


def short_rest(chosen: Sequence[Source], extra_steps: int = 0) -> list[Source]:
    """REST-2, R29."""
    _require(chosen, RESTED, "A short rest restores stats, skills and relationships, never gear.")
    return _one_or_several(chosen, "A short rest", 2 + extra_steps)


def ply(chosen: Sequence[Source]) -> list[Source]:
    """REST-3."""
    _require(chosen, BODY, "Plying a trade restores stats and skills.")
    if len({source.kind for source in chosen}) < len(chosen):
        raise Refused("Plying a trade restores one thing fully, or one stat and one skill a step.")
    return _one_or_several(chosen, "Plying a trade")


def repairable(source: Source) -> bool:
    """R30."""
    durable = source.kind == Kind.ITEM and not source.consumable
    return source.rechargeable or (durable and not source.exhausted)


def repair(chosen: Sequence[Source]) -> list[Source]:
    if not all(map(repairable, chosen)):
        raise Refused("Camp mends worn gear and rechargeable buffs, not what is used up.")
    if len(chosen) > 1:
        raise Refused("There is time to repair one thing.")
    return _one_or_several(chosen, "Repairing")


def ply_or_repair(chosen: Sequence[Source]) -> list[Source]:
    """R30: the second choice that a friend's aid gives."""
    return repair(chosen) if any(source.kind not in BODY for source in chosen) else ply(chosen)


def come_round(chosen: Sequence[Source]) -> list[Source]:
    """REST-3: all that an unconscious character does in camp."""
    if len(chosen) > 2 or any(s.kind != Kind.STAT or not s.exhausted for s in chosen):
        raise Refused("Lying still restores two steps, among exhausted stats.")
    return [source.stepped(2 // len(chosen)) for source in chosen]


def eat(chosen: Sequence[Source]) -> list[Source]:
    """REST-4."""
    _require(chosen, BODY, "Food restores stats and skills.")
    return _one_or_several(chosen, "The meal")


def talk(chosen: Sequence[Source]) -> list[Source]:
    """REST-5: fully with someone who is here, and a step for someone far away."""
    _require(chosen, [Kind.RELATIONSHIP], "Company restores relationships.")
    if len(chosen) > 1:
        raise Refused("A quiet moment is spent on one relationship.")
    return [source.stepped(FULLY if source.present else 1) for source in chosen]


def share(chosen: Sequence[Source]) -> list[Source]:
    """REST-4: the meal's company, whether or not there is food."""
    if len(chosen) <= 1:
        return talk(chosen)
    if not all(source.kind == Kind.RELATIONSHIP and source.present for source in chosen):
        raise Refused("The meal restores two relationships only if both people are here.")
    return _one_or_several(chosen, "The meal's company")


def recover(chosen: Sequence[Source]) -> list[Source]:
    """REST-5."""
    _require(chosen, BODY, "Resting restores stats and skills.")
    return _one_or_several(chosen, "A quiet moment")


TASKS: dict[Task, Remedy] = {Task.PLY: ply, Task.REPAIR: repair, Task.COME_ROUND: come_round}
MOMENTS: dict[Moment, Remedy] = {Moment.RECOVER: recover, Moment.TALK: talk}


@dataclass(frozen=True)
class Evening:
    """One character's choices for the three waking scenes. Sources are named by key."""

    task: Task
    chores: tuple[str, ...]
    meal: Meal
    nourished: tuple[str, ...]
    company: tuple[str, ...]
    moment: Moment
    quiet: tuple[str, ...]
    drink: Meal = Meal.PROVIDED
    skipped: Part | None = None  # R39: given over to other work. One still eats.

    def does(self, *choices: Task | Moment) -> bool:
        kept = {Part.TASK: self.task, Part.MOMENT: self.moment}
        return any(choice in choices for part, choice in kept.items() if part != self.skipped)

    @property
    def is_complete_rest(self) -> bool:
        """TRV-5."""
        return self.does(Task.REST, Task.COME_ROUND) and self.does(Moment.RECOVER)

    def spend(self, sheet: Sheet) -> Sheet:
        """The sheet after each scene in turn."""
        if unconscious(sheet.values()) != (self.task == Task.COME_ROUND):
            raise Refused("The unconscious lie still in camp, and everyone else works.")
        scenes = (
            (Part.TASK, TASKS.get(self.task), self.chores),
            (Part.MEAL, eat if self.meal in FILLING else None, self.nourished),
            (Part.MEAL, share, self.company),
            (Part.MOMENT, MOMENTS.get(self.moment), self.quiet),
        )
        for part, remedy, keys in scenes:
            if remedy and part != self.skipped:
                sheet = _after(sheet, remedy, keys)
        return sheet


def _after(sheet: Sheet, remedy: Remedy, keys: Iterable[str]) -> Sheet:
    return {**sheet, **{source.key: source for source in remedy([sheet[key] for key in keys])}}


def best_use(sheet: Sheet, remedy: Remedy, most: int = 2) -> tuple[str, ...]:
    """The choice that lifts the most stats out of exhaustion, and then restores the most steps."""
    worn = [key for key, source in sheet.items() if source.steps_down]
    gains: dict[tuple[str, ...], tuple[int, int]] = {(): (0, 0)}
    for count in range(1, most + 1):
        # Past pairs each gains one step, so the neediest few are as good as any.
        for keys in combinations(worn, count) if count < 3 else [_neediest(sheet, RESTED)[:count]]:
            with suppress(Refused):
                mended = remedy([sheet[key] for key in keys])
                gains[keys] = (
                    sum(s.kind == Kind.STAT and sheet[s.key].exhausted for s in mended),
                    sum(steps_between(sheet[s.key].size, s.size) for s in mended),
                )
    return max(gains, key=gains.__getitem__)


def _neediest(sheet: Sheet, kinds: Sequence[Kind]) -> tuple[str, ...]:
    worn = [source for source in sheet.values() if source.kind in kinds and source.steps_down]
    worn.sort(key=lambda s: (not (s.exhausted and s.kind == Kind.STAT), -s.steps_down))
    return tuple(source.key for source in worn)


def suggest(
    sheet: Sheet, *, provided: bool, rations: float, drink: Meal = Meal.PROVIDED
) -> Evening:
    """A sensible evening, scene by scene. Gear comes first, since nothing else mends it."""
    ailing = any(source.lasting and source.kind == Kind.DEBUFF for source in sheet.values())
    if unconscious(sheet.values()):
        task = Task.COME_ROUND
    else:
        idle = Task.REST if ailing else Task.SCOUT
        task = next((t for t in (Task.REPAIR, Task.PLY) if best_use(sheet, TASKS[t])), idle)
    chores = best_use(sheet, TASKS[task]) if task in TASKS else ()
    sheet = _after(sheet, TASKS[task], chores) if chores else sheet

    meal = best_meal(provided, rations)
    nourished = best_use(sheet, eat) if meal in FILLING else ()
    company = best_use(sheet, share)
    sheet = _after(_after(sheet, eat, nourished), share, company)

    useful = (moment for moment, remedy in MOMENTS.items() if best_use(sheet, remedy))
    moment = Moment.RECOVER if task == Task.REST else next(useful, Moment.TRAIN)
    quiet = best_use(sheet, MOMENTS[moment]) if moment in MOMENTS else ()
    return Evening(task, chores, meal, nourished, company, moment, quiet, drink)


def sleep(sheet: Sheet, steps: int, first: Sequence[str] = ()) -> Sheet:
    """REST-6: a step for each shift slept. One with no useful wish goes to the neediest."""
    for wish in [*first, *[""] * steps][:steps]:
        if needy := _neediest(sheet, BODY):
            key = wish if wish in needy else needy[0]
            sheet = {**sheet, key: sheet[key].stepped(1)}
    return sheet
