from functools import cached_property
from typing import Any

from django import forms
from django.db.models import Q

from campaigns.core.forms import CommandForm, Line, Ref
from campaigns.core.refusal import Refused

from .models import IN_PARTY, Actor, Pool
from .rules import read_dice


class Dice(Line):
    """Typed as `2d6`, and cleaned to a count and a size. If optional, it has its initial value."""

    def __init__(self, label: str, initial: str, **kwargs: Any) -> None:
        super().__init__(label, 12, "2d6", half=True, initial=initial, **kwargs)

    def clean(self, value: Any) -> tuple[int, int]:
        try:
            return read_dice(super().clean(value) or self.initial)
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from refusal


class Member(Ref):
    """A character's stat block."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(Actor, IN_PARTY, **kwargs)


class SheetForm(CommandForm):
    """A form about one character, which offers only the dice that they have to hand."""

    actor = Member()

    @cached_property
    def owner(self) -> Actor | None:
        actor: Actor | None = self.subject("actor")
        return actor

    def prepare(self) -> None:
        for name, field in self.fields.items():
            if isinstance(field, Ref) and field.model is Pool:
                self.narrow(name, Q(actor=self.owner, kept_for=""))


def effect_field() -> Line:
    """CRAFT-11: what an item does besides adding its dice. The GM applies it."""
    return Line("Special property", 120, "1 off the minimum against armour", required=False)


def with_dice(pool: Pool) -> str:
    return f"{pool} {pool.source.dice}"
