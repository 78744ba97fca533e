from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any

from django import forms
from django.db.models import Q

from campaigns.core.forms import Line, Ref
from characters.party.commands import CharacterForm
from characters.rolldown.advancement.rules import TRACKS
from characters.rolldown.compendium.forms import PickEntry
from characters.rolldown.compendium.models import (
    Ancestry,
    Archetype,
    Background,
    Death,
    Item,
    Skill,
    Start,
)
from characters.rolldown.compendium.models.base import Entry, fold
from characters.rolldown.gear.forms import Quality
from characters.rolldown.house.models import house_rules
from characters.rolldown.sheet.forms import Dice
from characters.rolldown.sheet.rules import STATS, Kind, read_dice, written
from dice.steps import LADDER

from .ready_made import ReadyMade
from .rules import RELATIONSHIPS, Build, Choice

SKILLS, SKILLS_IN_VIEW = 10, 4
USES = {
    "Might": "Lifting and hitting",
    "Finesse": "Balance and deftness",
    "Grit": "Enduring",
    "Intellect": "Learning",
    "Wits": "Noticing and cunning",
    "Presence": "Dealing with people",
}
# Each relationship's label, and its name until the player has a better one.
BONDS = (
    ("Another player's character", "A companion"),
    ("Someone you invent", "An old friend"),
    ("Someone another player invents", "An acquaintance"),
)
WHO = ("name", "concept", "player", "ancestry", "background")
ARC = ("title", "opening", "climax")


class BuilderForm(CharacterForm):
    template_name = "rolldown/forms/builder.html"
    preview = "rolldown/forms/budget.html"

    succeeds = Ref(Death, required=False)
    ancestry = PickEntry(Ancestry, empty_label="None", describe=str)
    background = PickEntry(Background, empty_label="None", describe=str)
    solo = forms.BooleanField(label="Solo play: all three are people I invent", required=False)
    title = Line("Theme", 80, "Clear my father's name", required=False)
    opening = Line("Opening step", 80, "Find the clerk who kept the ledgers", required=False)
    climax = Line("Expected climax", 80, "Lay the proof before the magistrate", required=False)

    def prepare(self) -> None:
        super().prepare()
        if not self.seat.is_gm:
            self.narrow("succeeds", Q(character__player=self.seat))
        self.start, self.death = Start.of(self.seat), self.subject("succeeds")
        self.budget = max(house_rules(self.seat).starting_xp + self.start.extra_xp, 0)
        if self.death:
            self.budget += self.death.legacy
            self.initial["player"] = self.death.character.player
        for origin in ("ancestry", "background"):
            self.fields[origin].widget.attrs["data-half"] = True
        self.skills = {skill.folded: skill for skill in Skill.visible_to(self.seat)}
        for stat in STATS:
            self.fields[stat.lower()] = self._priced(stat, Kind.STAT, help_text=USES[stat])
        for n in range(SKILLS):
            name = Line(f"Skill {n + 1}", 60, "" if n else "Tracking", half=True, required=False)
            name.widget.attrs["list"] = "names-of-skills"
            self._add_row(f"skill_{n}", name, self._priced("Dice", Kind.SKILL))
        for n, ((label, stand_in), start) in enumerate(zip(BONDS, RELATIONSHIPS, strict=True)):
            name = Line(label, 60, stand_in, half=True, required=False)
            self._add_row(f"relationship_{n}", name, self._priced("Dice", Kind.RELATIONSHIP, start))
        for n in range(self.start.free_items):
            name = Line(f"Item {n + 1}", 60, "" if n else "Boar spear", half=True, required=False)
            name.widget.attrs["list"] = "names-of-gear"
            self._add_row(f"item_{n}", name, Quality(required=False))
        if (wanted := self.initial.get("ready")) and (ready := Archetype.named(self.seat, wanted)):
            self.initial.update(ReadyMade.of(ready).as_form(self.seat))

    def suggestions(self) -> dict[str, Iterable[Entry]]:
        items = Item.visible_to(self.seat).exclude(dice="").exclude(price=None)
        return {"skills": self.skills.values(), "gear": items}

    def ready_made(self) -> list[str]:
        return list(Archetype.visible_to(self.seat).values_list("name", flat=True))

    def _add_row(self, key: str, name: Line, dice: Dice) -> None:
        dice.widget.attrs["aria-label"] = f"{dice.label}: {name.label}"
        self.fields |= {key: name, f"{key}_dice": dice}

    def _priced(self, label: str, kind: Kind, start: tuple[int, int] = (1, 4), **more: Any) -> Dice:
        """A menu of dice with their prices. Only a GM, who can override, sees past the caps."""
        track = TRACKS[kind]
        sizes = [size for size in LADDER if start[1] <= size <= track.largest]
        every = (Choice(kind, "", d, start) for d in product(range(1, track.most_dice + 1), sizes))
        within: list[Any] = []
        beyond: list[Any] = []
        for choice in sorted(every, key=lambda choice: choice.price):
            dice = written(*choice.dice)
            price = f"{choice.price} XP" if choice.price else "free"
            (beyond if choice.problem else within).append((dice, f"{dice} · {price}"))
        menu = [*within, ("Beyond the starting cap", beyond)] if self.seat.is_gm else within
        widget = forms.Select({"data-half": True}, menu)
        return Dice(label, written(*start), widget=widget, required=False, **more)

    def sections(self) -> dict[str, Any]:
        def rows(prefix: str) -> list[forms.BoundField]:
            return [field for field in self if field.name.startswith(prefix)]

        skills, split = rows("skill_"), 2 * SKILLS_IN_VIEW
        return {
            "who": [field for field in self.visible_fields() if field.name in WHO],
            "stats": [self[stat.lower()] for stat in STATS],
            "skills": skills[:split],
            "more_skills": skills[split:],
            "many_skills": any(field.value() for field in skills[split::2]),
            "relationships": [*rows("relationship_"), self["solo"]],
            "gear": rows("item_"),
            "arc": [self[name] for name in ARC],
        }

    def _rows(self, prefix: str, count: int) -> Iterator[tuple[str, tuple[int, int]]]:
        for key in (f"{prefix}_{n}" for n in range(count)):
            if (name := self.cleaned_data.get(key)) and f"{key}_dice" in self.cleaned_data:
                yield name, self.cleaned_data[f"{key}_dice"]

    def build(self) -> Build:
        """What has been chosen so far. It also serves the preview, where fields may be wrong."""
        data = self.cleaned_data
        choices = [Choice(Kind.STAT, stat, data.get(stat.lower(), (1, 4))) for stat in STATS]
        for skill, dice in self._rows("skill", SKILLS):
            known = self.skills.get(fold(skill))
            limit = read_dice(known.limit) if known and known.limit else None
            choices.append(Choice(Kind.SKILL, known.name if known else skill, dice, limit=limit))
        stand_ins = [stand_in for _, stand_in in BONDS]
        stand_ins[1] = getattr(data.get("background"), "contact", "") or stand_ins[1]
        for n, (stand_in, start) in enumerate(zip(stand_ins, RELATIONSHIPS, strict=True)):
            name, dice = data.get(f"relationship_{n}"), data.get(f"relationship_{n}_dice", start)
            choices.append(Choice(Kind.RELATIONSHIP, name or stand_in, dice, start))
        return Build(tuple(choices), self.budget)

    def clean(self) -> None:
        data, known = self.cleaned_data, set()
        if any(data.get(name) for name in ARC):
            for name in (name for name in ARC if data.get(name) == ""):
                self.add_error(
                    name, "An arc needs all three lines. Or clear them, and begin later."
                )
        for key in (f"skill_{n}" for n in range(SKILLS)):
            if (skill := data.get(key, "").casefold()) and skill in known:
                self.add_error(key, "That skill is on the sheet already.")
            known.add(skill)

    def arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {
            **{name: data.get(name) for name in (*WHO, "solo", "succeeds")},
            "start": self.start,
            "build": self.build(),
            "items": list(self._rows("item", self.start.free_items)),
            "arc": {name: data[name] for name in ARC if data[name]},
        }
