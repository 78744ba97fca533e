"""The roll screen: sources to tap into slots, and the odds of the pool that they make."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain, product
from typing import Any

from django import forms
from django.db.models import Q

from campaigns.clocks.commands import FREE
from campaigns.clocks.models import Clock
from campaigns.core.forms import CommandForm, Line, Number, Pick, Picks, Ref
from campaigns.core.refusal import Refused
from campaigns.core.visibility import EVERYONE
from characters.rolldown.sheet.forms import with_dice
from characters.rolldown.sheet.models import Actor, Pool
from characters.rolldown.sheet.rules import MOST_DICE, Kind, Source, read_dice, unconscious, written
from dice.steps import LADDER, MOMENTUM

from . import declaring, rules
from .models import CALLED, Check
from .rules import odds, totals
from .rules.hand import can_strain

SLOT_FIELDS = (*(kind.value for kind in rules.SLOTS), "buffs")
BENDS = {"paced": "Pace", "pushed": "Push"}


def target_field() -> Number:
    names = ", ".join(f"{number} {name.lower()}" for number, name in rules.TARGETS.items())
    return Number("Target", 2, 30, help_text=names)


def minimum_field() -> Number:
    return Number("Minimum", 0, 20, help_text="Groups to make before any count as progress.")


def clock_field() -> Pick:
    shared = FREE & Q(audience=EVERYONE)
    return Pick(Clock, shared, label="Work on a clock", empty_label="None", initial="")


class ContestedDice(Line):
    def __init__(self) -> None:
        help_text = "For a hazard or a great foe. Each die is covered, or costs a step."
        super().__init__("Contested dice", 12, "2d6", required=False, help_text=help_text)

    def clean(self, value: Any) -> str:
        try:
            return written(*read_dice(text)) if (text := super().clean(value)) else ""
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from refusal


@dataclass(frozen=True)
class Slot:
    name: str  # Of its field.
    sources: list[Source]
    chosen: list[str]


@dataclass(frozen=True)
class Effort:
    """The choice between pacing one source (below 0) and pushing it (above)."""

    source: Source
    chosen: str

    @property
    def choices(self) -> list[tuple[str, str]]:
        count = self.source.count
        paces = [(f"-{held}", f"Pace {held}") for held in range(count - 1, 0, -1)]
        pushes = [(str(fixed), f"Push {fixed}") for fixed in range(1, count // 2 + 1)]
        return [*paces, ("0", "Neither"), *pushes]


def _slot(kind: Kind) -> Pick:
    return Pick(Pool, Q(kind=kind), empty_label="None", initial="")


class CheckForm(CommandForm):
    """A chapter declares and rolls in one dialog by extending this with a `declared` of its own."""

    submit = "Roll"
    asks_intent = True  # Not where the chapter supplies the intent, and any clock.
    # The names of the chapter's fields, drawn above the pool, or a template that draws them.
    preface: tuple[str, ...] = ()
    preface_template = "rolldown/checks/preface.html"
    template_name = "rolldown/checks/roll.html"
    preview = "rolldown/checks/odds.html"

    actor = Ref(Actor)
    call = Ref(Check, CALLED, required=False)
    intent = Line("What do you do?", 200, "What do you do?", required=False)
    stat = _slot(Kind.STAT)
    skill = _slot(Kind.SKILL)
    item = _slot(Kind.ITEM)
    relationship = _slot(Kind.RELATIONSHIP)
    buffs = Picks(Pool, Q(kind__in=[Kind.BUFF, Kind.RESOURCE]), required=False)
    extras = Picks(
        Pool,
        Q(kind__in=rules.SLOTS, size__gt=0),
        label="Sources beyond the slots",
        describe=with_dice,
        required=False,
    )
    clock = clock_field()
    real = Line(
        "What the dice showed",
        400,
        totals.EXAMPLE,
        required=False,
        help_text="Every face, like “5 7 1”. Or just the totals, adding any “2 uncovered” or "
        "“d6 momentum”.",
    )
    save_as = Line("Save this pool as", 30, "Heave", required=False)

    def prepare(self) -> None:
        """Offer the actor's sheet, starting from their last pool or else their best stat."""
        self.roller: Actor | None = self.subject("actor")
        self.narrow("call", Q(actor=self.roller))
        for name in (*SLOT_FIELDS, "extras"):
            self.narrow(name, Q(actor=self.roller, kept_for=""))
        self.sources = self.roller.sources if self.roller else []
        self.called: Check | None = self.subject("call")
        for source in filter(can_strain, self.sources):
            field = Number(source.name, -MOST_DICE, MOST_DICE, required=False)
            self.fields[f"effort_{source.key}"] = field
        if not self.seat.is_gm:
            del self.fields["extras"]
        for source, way in product(self.bendable, BENDS):
            self.fields[f"{way}_{source.key}"] = Number(
                f"{BENDS[way]} {source.name}", 0, source.count, required=False
            )
        if self.called or not self.asks_intent:
            del self.fields["intent"], self.fields["clock"]
        if not self.is_bound and self.check:
            self._suggest(self.check)

    def declared(self, actor: Actor) -> Check | None:
        """The unsaved check that is being rolled, or None while the form does not yet say."""
        return declaring.uncalled(self.seat, actor)

    def _suggest(self, check: Check) -> None:
        own = declaring.suggested(check, self.sources)
        self.initial["buffs"] = [
            each.source.key for each in own if each.source.kind not in rules.SLOTS
        ]
        for each in own:
            self.initial[each.source.kind.value] = each.source.key
            self.initial[f"effort_{each.source.key}"] = -each.paced

    @cached_property
    def check(self) -> Check | None:
        return self.called or (self.declared(self.roller) if self.roller else None)

    @property
    def slots(self) -> list[Slot]:
        """What there is to tap. Whatever has no slot of its own is offered with the buffs."""
        slots = {name: Slot(name, [], []) for name in SLOT_FIELDS}
        suits = self.check.aim.suits(self.check) if self.check else bool
        for source in filter(suits, self.sources):
            if source.kind != Kind.DEBUFF:
                slot = slots.get(source.kind, slots["buffs"])
                slot.sources.append(source)
                if source.key in (self[slot.name].value() or ""):
                    slot.chosen.append(source.key)
        return [slot for slot in slots.values() if slot.sources]

    @property
    def efforts(self) -> list[Effort]:
        divisible = (each for each in self.sources if each.count > 1 and not each.exhausted)
        return [
            Effort(source, str(self[f"effort_{source.key}"].value() or 0))
            for source in filter(can_strain, divisible)
        ]

    @property
    def bendable(self) -> list[Source]:
        """The GM can pace and push anything by any amount, and is then asked to override."""
        usable = (each for each in self.sources if each.kind != Kind.DEBUFF and not each.exhausted)
        return list(usable) if self.seat.is_gm else []

    @property
    def bends(self) -> dict[str, list[forms.BoundField]]:
        return {each.key: [self[f"{way}_{each.key}"] for way in BENDS] for each in self.bendable}

    @property
    def is_bent(self) -> bool:
        return any(field.value() for field in chain([self["extras"]], *self.bends.values()))

    @property
    def prefaced(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name in self.preface]

    @property
    def is_out(self) -> bool:
        return unconscious(self.sources)

    @property
    def against(self) -> rules.Hand | None:
        """The dice that attach themselves. The preview tells of any that follow a `victim`."""
        if self.check is None:
            return None
        hand = declaring.declare(self.seat, self.check, self.sources, ())
        return (
            rules.Hand((), hand.debuffs, per_die=hand.per_die) if "victim" in self.fields else hand
        )

    @property
    def reference(self) -> dict[str, Any]:
        sizes = LADDER[1:]
        lives = {count: [round(odds.life(count, size)) for size in sizes] for count in (1, 2, 3)}
        return {"momentum": MOMENTUM, "sizes": sizes, "lives": lives}

    @property
    def pool_problems(self) -> list[str]:
        """The errors of the fields that the template draws by hand."""
        drawn = [name for name in self.errors if name in SLOT_FIELDS or name.startswith("effort_")]
        return [f"{self[name].label}: {error}" for name in drawn for error in self.errors[name]]

    def _own(self) -> list[rules.Throw]:
        data = self.cleaned_data
        pools = [*map(data.get, rules.SLOTS), *data.get("buffs", ()), *data.get("extras", ())]
        return [self._throw(pool.source) for pool in dict.fromkeys(pools) if pool]

    def _throw(self, source: Source) -> rules.Throw:
        by, paced, pushed = (
            self.cleaned_data.get(f"{name}_{source.key}") or 0 for name in ("effort", *BENDS)
        )
        if not (paced or pushed):
            paced, pushed = max(-by, 0), max(by, 0)
        return rules.Throw(source, paced, pushed)

    def outlook(self) -> dict[str, Any]:
        """For the preview: the pool as tapped so far and its odds, or why it cannot be rolled."""
        if self.check is None:
            return {}
        hand = declaring.declare(self.seat, self.check, self.sources, self._own())
        try:
            self.check.aim.require(self.check, hand)
            return {
                "hand": hand,
                "veiled": hand.veiled and not self.seat.is_gm,
                "opposed": bool(
                    self.check.answers_id or self.check.aim.resisted(self.check).actors
                ),
                "odds": odds.prospects(hand, self.check.target, self.check.minimum),
            }
        except Refused as refusal:
            return {"refusal": str(refusal)}

    def arguments(self) -> dict[str, Any]:
        data, check = self.cleaned_data, self.check
        if check and "intent" in self.fields:
            check.intent, check.clock = data["intent"], data["clock"]
        return {
            "check": check,
            "own": self._own(),
            "real": data["real"],
            "save_as": data["save_as"],
        }
