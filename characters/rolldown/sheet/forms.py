from typing import Any

from django import forms

from campaigns.core.forms import Line
from campaigns.core.refusal import Refused

from .rules import read_dice


class Dice(Line):
    """Typed as `2d6`, and cleaned to a count and a size."""

    def __init__(self, label: str, initial: str, **kwargs: Any) -> None:
        super().__init__(label, 12, "2d6", half=True, initial=initial, **kwargs)

    def clean(self, value: Any) -> tuple[int, int]:
        try:
            return read_dice(super().clean(value))
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
