from typing import Any

from django.db.models import Q

from campaigns.core.forms import Chips, Line, Pick, Ref

from .fights import FIGHTING
from .models import Combatant, Shown
from .rules import damage


def fighter(where: Q | None = None, **kwargs: Any) -> Ref:
    return Ref(Combatant, FIGHTING & (where or Q()), **kwargs)


def pick_fighter(label: str, **kwargs: Any) -> Pick:
    return Pick(Combatant, FIGHTING, label=label, **kwargs)


def shown_field(**kwargs: Any) -> Chips:
    return Chips(label="Players see", choices=Shown.choices, **kwargs)


class Category(Line):
    def __init__(self, **kwargs: Any) -> None:
        defaults = {"initial": damage.PHYSICAL, "help_text": damage.CATEGORIES, "required": False}
        super().__init__("What it harms", 60, damage.PHYSICAL, **defaults | kwargs)

    def clean(self, value: Any) -> str:
        return super().clean(value) or damage.PHYSICAL
