"""Declaring a project, and choosing its tools and materials."""

from collections.abc import Iterable, Mapping
from typing import Any, cast

from django import forms
from django.db.models import Q

from campaigns.core.forms import Chips, CommandForm, Line, Pick, Ref
from characters.party.models import Character
from characters.rolldown.compendium.forms import with_summary
from characters.rolldown.compendium.models import Item
from characters.rolldown.sheet.forms import SheetForm, effect_field, with_dice
from characters.rolldown.sheet.models import Actor, Pool
from characters.rolldown.sheet.rules import STATS, Kind

from . import rules
from .models import WORKS, Project, Recipe
from .rules import Strain, Work

Supply = Pool | Item
DURABLE = Q(kind=Kind.ITEM, consumable=False)
STRAINS = {
    Strain.INTRICATE: "Intricate +1",
    Strain.RUSHED: "Rushed +1",
    Strain.BEYOND: "Beyond my skill +1",
    Strain.FAR_BEYOND: "Far beyond it +2",
}


def half_menu() -> forms.Select:
    return forms.Select({"data-half": True})


class Supplies(forms.ChoiceField):
    """One menu of what is in the pack and what the compendium offers."""

    def __init__(self, label: str, none: str, groups: Mapping[str, Iterable[Supply]]) -> None:
        self.rows = {row.key: row for rows in groups.values() for row in rows}
        menus = ((name, [(r.key, self.describe(r)) for r in rows]) for name, rows in groups.items())
        choices = [("", none), *((name, rows) for name, rows in menus if rows)]
        gone = {"invalid_choice": "That is no longer to be had."}
        super().__init__(label=label, choices=choices, required=False, error_messages=gone)

    @staticmethod
    def describe(row: Supply) -> str:
        if isinstance(row, Pool):
            return with_dice(row)
        return with_summary(row) if row.kind == Item.Kind.MATERIAL else f"{row} {row.dice}"

    def clean(self, value: Any) -> Supply | None:
        return self.rows.get(super().clean(value))

    def named(self, name: str) -> str:
        found = (key for key, row in self.rows.items() if row.name.casefold() == name.casefold())
        return next(found, "")


def add_supplies(form: CommandForm, actor: Actor | None, *, changing: bool = False) -> None:
    """CRAFT-2, CRAFT-3."""
    pack = Pool.visible_to(form.seat).filter(actor=actor, kind=Kind.ITEM, kept_for="", size__gt=0)
    goods = Item.visible_to(form.seat).exclude(dice="").order_by("price", "folded")
    tools: dict[str, Iterable[Supply]] = {
        "From the pack": pack.filter(DURABLE),
        "With the use of": goods.filter(kind=Item.Kind.TOOL, starter=False),
    }
    materials: dict[str, Iterable[Supply]] = {
        "From the pack": pack.order_by("-consumable", "pk"),
        "Buy": goods.filter(kind=Item.Kind.MATERIAL, price__isnull=False),
    }
    form.fields["tools"] = Supplies("Tools", "As they are" if changing else "Bare hands", tools)
    form.fields["materials"] = Supplies("Materials", "Choose…", materials)


class CrafterForm(SheetForm):
    """Opened for nobody, it is for the seat's one character, or else asks who."""

    def prepare(self) -> None:
        played = Character.played_by(self.seat)
        self.crafters = Actor.party(self.seat).filter(record__in=played)
        if not (self.is_bound or self.initial.get("actor")) and len(self.crafters) == 1:
            self.initial["actor"] = self.crafters[0].key
        super().prepare()
        if not self.owner:
            self.submit = ""


class ProjectForm(CrafterForm):
    submit = "Begin the project"
    template_name = "rolldown/crafting/declare.html"
    preview = "rolldown/crafting/terms.html"

    work = Chips(label="The work", choices=WORKS, coerce=Work, initial=Work.MAKE.value)
    item = Pick(
        Pool,
        DURABLE,
        label="On what?",
        describe=with_dice,
        empty_label="Choose…",
        widget=forms.Select,
    )
    name = Line("What will it be?", 60, "Boar spear", required=False)
    dice = forms.ChoiceField(label="How fine?", choices=rules.GRADES, initial="1d6")
    effect = effect_field()
    stat = forms.ChoiceField(choices=[(s, s) for s in STATS], initial="Finesse", widget=half_menu())
    skill = Pick(
        Pool, Q(kind=Kind.SKILL), describe=with_dice, empty_label="None", widget=half_menu()
    )
    strains = forms.TypedMultipleChoiceField(
        label="The minimum rises if it is",
        choices=[(strain.value, label) for strain, label in STRAINS.items()],
        coerce=Strain,
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    known = forms.BooleanField(label="I know the recipe: 2 off the target", required=False)
    magical = forms.BooleanField(label="Magical: the GM approves it first", required=False)
    recipe = Ref(Recipe, required=False)

    def prepare(self) -> None:
        super().prepare()
        add_supplies(self, self.owner)
        self.recipes = self.choices("recipe")
        self.followed: Recipe | None = self.subject("recipe")
        if self.owner and not self.owner.pools.filter(DURABLE, archived=False).exists():
            cast(Chips, self.fields["work"]).choices = WORKS[:2]
        if self.owner and self.followed:
            self._follow(self.owner, self.followed)

    def _follow(self, actor: Actor, recipe: Recipe) -> None:
        self.initial.update(
            recipe.values(),
            name=recipe.product or recipe.name,
            skill=next(iter(actor.keys_of(recipe.skill)), ""),
            strains=[Strain.INTRICATE.value] * recipe.intricate,
        )
        for name in ("tools", "materials"):
            self.initial[name] = cast(Supplies, self.fields[name]).named(getattr(recipe, name))
        self.initial.pop("secret")

    def clean(self) -> None:
        data = self.cleaned_data
        work = data.get("work")
        needs = {
            "item": (work in (Work.MODIFY, Work.REPAIR), "Choose the thing to work on."),
            "name": (work != Work.REPAIR, "Name what you are making."),
            "materials": (work != Work.MODIFY, "Choose the materials to commit."),
        }
        for name, (needed, message) in needs.items():
            if not needed:
                data[name] = None
            elif name in data and not data[name]:
                self.add_error(name, message)

    @property
    def terms(self) -> dict[str, int]:
        """The clock, target and minimum, once the form says enough."""
        data = self.cleaned_data
        if not (data.get("work") and data.get("dice")):
            return {}
        tier = rules.tier_for(data["work"], data["dice"])
        known = data["known"] and data["work"] == Work.BATCH
        return {
            "segments": tier.segments,
            "target": tier.target - rules.KNOWN_RECIPE * known,
            "minimum": rules.raised_minimum(data.get("strains", ())),
        }

    def arguments(self) -> dict[str, Any]:
        folded = ("strains", "known", "recipe")
        return {k: v for k, v in self.cleaned_data.items() if k not in folded} | self.terms


class SupplyForm(CommandForm):
    removal = "project_abandon"
    removal_label = "Abandon"

    project = Ref(Project)

    def prepare(self) -> None:
        project: Project | None = self.subject("project")
        add_supplies(self, project.actor if project else None, changing=True)
        if project and project.has_materials:
            del self.fields["materials"]
            self.intro = f"{project.materials} is committed to {project}. " + (
                "Abandoning the work loses the progress, and leaves 1d4 of scrap in its place."
                if project.approved
                else "Until the GM allows the work, abandoning it loses nothing."
            )
        elif project:
            menu = cast(Supplies, self.fields["materials"])
            self.initial["materials"] = menu.named(str(project.materials))
