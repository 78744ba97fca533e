from typing import Any

from django.db.models import Q

from campaigns.core.forms import Chips, Line, Pick, Ref
from characters.rolldown.checks.forms import CheckForm

from .fights import FIGHTING, combatant_of
from .models import Combatant, Shown, simplified
from .rules import damage

HARMS = "Like physical, mental, armour or Grit."


def fighter(where: Q | None = None, **kwargs: Any) -> Ref:
    return Ref(Combatant, FIGHTING & (where or Q()), **kwargs)


def pick_fighter(label: str, **kwargs: Any) -> Pick:
    return Pick(Combatant, FIGHTING, label=label, **kwargs)


def shown_field(**kwargs: Any) -> Chips:
    return Chips(label="Players see", choices=Shown.choices, **kwargs)


class Category(Line):
    def __init__(self) -> None:
        usual = damage.PHYSICAL
        super().__init__("What it harms", 60, usual, initial=usual, help_text=HARMS, required=False)

    def clean(self, value: Any) -> str:
        return super().clean(value) or damage.PHYSICAL


class AimedForm(CheckForm):
    """The roll screen, with someone in the fight to aim at."""

    asks_intent = False
    preface: tuple[str, ...] = ("victim", "category")

    victim = pick_fighter("At")
    category = Category()

    def prepare(self) -> None:
        if "victim" in self.fields:
            self._take_aim()
        self.narrow("call", Q(pk=None))  # It declares a check of its own, and answers no call.
        super().prepare()

    def _take_aim(self) -> None:
        actor = self.subject("actor")
        me = combatant_of(self.seat, actor) if actor else None
        everyone = me.fight.order() if me else []
        others = [
            c for c in everyone if c != me and c.master_id != actor.pk and c.down != "defeated"
        ]
        self.narrow("victim", Q(pk__in=[each.pk for each in others]))
        foes = [each for each in others if me and each.side != me.side]
        if foes:
            self.initial.setdefault("victim", foes[0].key)
        if all(simplified(each.actor) for each in foes):
            self.fields.pop("category", None)  # Wounds are all alike.
