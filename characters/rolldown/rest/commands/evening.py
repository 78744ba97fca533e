"""Each player's one sheet for the long rest's four scenes."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from django import forms
from django.db.models import Q, QuerySet

from campaigns.core.context import Context
from campaigns.core.forms import Chips, Line, Pick
from campaigns.core.models import Seat
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from characters.party.commands import require_control
from characters.rolldown import game
from characters.rolldown.house.models import house_rules
from characters.rolldown.rest import course, pursuits
from characters.rolldown.rest.forms import BODY, BONDS, REPAIRABLE, WORN, RestForm, Worn, sheet_of
from characters.rolldown.rest.models import Camper
from characters.rolldown.rest.rules import night, recovery
from characters.rolldown.rest.rules.recovery import Evening, Meal, Moment, Part, Task
from characters.rolldown.sheet.forms import with_dice
from characters.rolldown.sheet.models import Actor, Pool
from characters.rolldown.sheet.rules import Source, unconscious

ONE_OR_TWO = "One fully, or two by a step each."
TASKS = {
    Task.PLY: "Ply a trade",
    Task.REPAIR: "Repair",
    Task.SCOUT: "Scout ahead",
    Task.AID: "Aid another",
    Task.MAINTAIN: "Tend the stronghold",
    Task.REST: "Rest completely",
    Task.COME_ROUND: "Lie still",
}
MEALS = {
    Meal.PROVIDED: "What is served",
    Meal.RATIONS: "A day's rations",
    Meal.HALF: "Half rations",
    Meal.NOTHING: "Nothing",
}
DRINKS = {Meal.RATIONS: "A day's water", Meal.HALF: "Half", Meal.NOTHING: "Nothing"}
PARTS = {
    Part.TASK: "Making camp",
    Part.MEAL: "The meal",
    Part.MOMENT: "The quiet moment",
    Part.SLEEP: "Sleep",
}
MOMENTS = {
    Moment.RECOVER: "Rest or practise",
    Moment.TALK: "Talk or reflect",
    Moment.BEFRIEND: "Make a friend",
    Moment.TRAIN: "Train",
}
GONE = "That work is no longer open: it has ended, or has its one helper already."
WISHES = [f"wish_{n + 1}" for n in range(night.SHIFTS)]


def _in_camp(seat: Seat) -> QuerySet[Camper]:
    return Camper.visible_to(seat).filter(rest__over=False).select_related("rest")


def _chips(
    label: str, labels: dict[Any, str], offered: dict[Any, bool], coerce: Any, **kwargs: Any
) -> Chips:
    choices = [(key.value, text) for key, text in labels.items() if offered.get(key, True)]
    return Chips(label=label, choices=choices, coerce=coerce, **kwargs)


def _wish(step: int) -> Pick:
    menu = forms.Select({"data-half": True})
    return Pick(Pool, WORN & BODY, label=f"Step {step}", empty_label="The neediest", widget=menu)


class EveningForm(RestForm):
    """The fields named after a task or a moment hold its sources, and show when it is chosen."""

    template_name = "rolldown/forms/evening.html"
    submit = "Rest"

    ply = Worn("What does the work restore?", BODY, help_text="One fully, or a stat and a skill.")
    repair = Worn("What do you mend?", REPAIRABLE, help_text="One thing, fully.")
    come_round = Worn("Which stats return?", Q(kind="stat", size=0), help_text="Two steps in all.")
    aided = Pick(Camper, label="Who gets a second choice?", describe=lambda each: str(each.actor))
    nourished = Worn("The food restores", BODY, help_text=ONE_OR_TWO)
    company = Worn(
        "The company restores",
        BONDS,
        help_text="One fully or two by a step, if they are here. One far away gains a step.",
    )
    recover = Worn("What recovers?", BODY, help_text=ONE_OR_TWO)
    talk = Worn("Who?", BONDS, help_text="Fully if they are here, and a step if far away.")
    friend = Line("With whom? They must be here", 60, "The ferryman", required=False)
    skill = Pick(
        Pool,
        Q(kind="skill", size__gt=0),
        label="If you help, which skill bears on the work?",
        describe=with_dice,
        empty_label="None",
        widget=forms.Select,
    )
    wish_1, wish_2, wish_3, wish_4 = (_wish(n + 1) for n in range(night.SHIFTS))

    def prepare(self) -> None:
        super().prepare()
        self.fields["aided"].required = False
        self.camper: Camper | None = _in_camp(self.seat).filter(actor=self.owner).first()
        if self.camper and self.owner:
            self._fit(self.camper, self.owner)

    def _fit(self, camper: Camper, actor: Actor) -> None:
        rest, sheet = camper.rest, sheet_of(actor)
        self.narrow("aided", Q(rest=rest) & ~Q(pk=camper.pk))
        out = unconscious(sheet.values())
        tasks = dict.fromkeys(Task, not out) | {Task.COME_ROUND: out}
        tasks[Task.MAINTAIN] &= rest.site == night.Site.HOME
        tasks[Task.AID] &= self.choices("aided").exists()
        tasks[Task.REST] &= any(source.lasting for source in sheet.values())
        meals = {meal: days <= actor.rations for meal, days in recovery.PORTIONS.items()}
        self.scarcity = house_rules(self.seat).scarcity
        if not self.scarcity and rest.provided:
            meals = dict.fromkeys(meals, False)
        self.fields |= {
            "task": _chips("Your part in it", TASKS, tasks, Task),
            "meal": _chips(
                "What do you eat?", MEALS, {**meals, Meal.PROVIDED: rest.provided}, Meal
            ),
            "moment": _chips("How do you spend it?", MOMENTS, {}, Moment),
        }
        if not rest.watered:
            drinks = {meal: days <= actor.water for meal, days in recovery.PORTIONS.items()}
            self.fields["drink"] = _chips("And drink?", DRINKS, drinks, Meal, required=False)
        self.plan = plan = course.suggested(rest, actor)
        self.initial.update(vars(plan), **{plan.task: plan.chores, plan.moment: plan.quiet})
        self.initial["aided"] = self.choices("aided").first()
        self.watches = list(rest.watches.filter(keeper=actor))
        self.steps = night.steps_slept(night.Site(rest.site), len(self.watches))
        self.pursuits = {} if out else {each.key: each for each in pursuits.offered(actor)}
        self._offer_work(outdoors=rest.routine or rest.site in night.ENCOUNTER_DICE)

    def _offer_work(self, *, outdoors: bool) -> None:
        choices = [
            ("", "None tonight"),
            *((key, each.label) for key, each in self.pursuits.items()),
        ]
        self.fields |= {
            "pursuit": Chips(
                label="What do you take up?",
                choices=choices,
                required=False,
                error_messages={"invalid_choice": GONE},
            ),
            "instead": _chips("In place of", PARTS, {}, Part, required=False),
        }
        if helping := [each.skill for each in self.pursuits.values() if not each.own]:
            assert self.owner
            self.initial["skill"] = next(iter(self.owner.keys_of(*helping)), "")
        else:
            del self.fields["skill"]
        self.chooses_scene = any(each.only is None for each in self.pursuits.values())
        usual = pursuits.usual(self.pursuits.values(), outdoors=outdoors)
        self.initial.update(pursuit=usual.key if usual else "", instead=Part.MOMENT)

    @property
    def pursuit(self) -> pursuits.Pursuit | None:
        chosen = self.pursuits.get(self.cleaned_data.get("pursuit", ""))
        if chosen is None or chosen.own:
            return chosen
        return replace(chosen, begin=partial(chosen.begin, skill=self.cleaned_data.get("skill")))

    def wishes(self) -> list[forms.BoundField]:
        return [self[name] for name in WISHES[: self.steps] if self.choices(name).exists()]

    def clean(self) -> None:
        if not self.camper or self.camper.ready:
            raise forms.ValidationError("That long rest sheet is no longer waiting.")
        data = self.cleaned_data
        if data.get("task") == Task.AID and not data.get("aided"):
            self.add_error("aided", "Choose who you help.")
        if data.get("moment") == Moment.BEFRIEND and not data.get("friend"):
            self.add_error("friend", "Name the new friend.")

    def _keys(self, name: str) -> tuple[str, ...]:
        return tuple(pool.key for pool in self.cleaned_data.get(name, ()))

    def evening(self) -> Evening:
        task, meal, moment = (self.cleaned_data[name] for name in ("task", "meal", "moment"))
        nourished, company = self._keys("nourished"), self._keys("company")
        drink = self.cleaned_data.get("drink") or self.plan.drink
        scenes = task, self._keys(task), meal, nourished, company, moment, self._keys(moment)
        return Evening(*scenes, drink, self._skipped())

    def _skipped(self) -> Part | None:
        if self.pursuit is None:
            return None
        return self.pursuit.only or self.cleaned_data.get("instead") or Part.MOMENT

    def mended(self) -> Iterable[Source]:
        assert self.owner
        return self.evening().spend(sheet_of(self.owner)).values()

    def arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {
            "camper": self.camper,
            "evening": self.evening(),
            "aided": data["aided"],
            "friend": data["friend"],
            "pursuit": self.pursuit,
            "wishes": [data[name].key if data[name] else "" for name in WISHES],
        }


@command("Long rest", EveningForm, game.playing)
def evening_spend(ctx: Context, *, camper: Camper, wishes: list[str], **choices: Any) -> None:
    require_control(ctx.seat, camper.actor.record)
    camper.wishes = wishes
    course.settle_in(ctx, camper, **choices)
    course.move_on(ctx, camper.rest)


class AidForm(RestForm):
    intro = "Repair one thing, restore one stat or skill fully, or a stat and a skill by a step."
    submit = "Take the help"

    pools = Worn("What does it go to?", BODY | REPAIRABLE)

    def prepare(self) -> None:
        super().prepare()
        if self.owner:
            self.initial["pools"] = recovery.best_use(sheet_of(self.owner), recovery.ply_or_repair)

    def mended(self) -> Iterable[Source]:
        return recovery.ply_or_repair([pool.source for pool in self.cleaned_data["pools"]])


@command("A friend's aid", AidForm, game.playing)
def aid_take(ctx: Context, *, actor: Actor, pools: list[Pool]) -> None:
    require_control(ctx.seat, actor.record)
    camper = _in_camp(ctx.seat).filter(actor=actor, aid__gt=0).first()
    if camper is None:
        raise Refused(f"Nobody's aid is waiting for {actor}.")
    course.take_aid(ctx, camper, [pool.source for pool in pools])
    course.move_on(ctx, camper.rest)
