from typing import Any

from django import forms

from characters.rolldown.sheet.forms import Dice

from .rules import QUALITIES


class Quality(Dice):
    """An item's dice, chosen by the name of their tier."""

    def __init__(self, **kwargs: Any) -> None:
        tiers = [(dice, f"{dice} · {name}") for dice, name in QUALITIES.items()]
        super().__init__(
            "Quality", "1d6", widget=forms.Select({"data-half": True}, tiers), **kwargs
        )


class Days(forms.FloatField):
    def __init__(self, label: str, least: float = 0, step: float = 0.5, **kwargs: Any) -> None:
        parts = "whole or half days" if step == 0.5 else f"days in steps of {step:g}"
        wrong = f"Count {parts}, from {least:g} to 999."
        messages = dict.fromkeys(["invalid", "min_value", "max_value", "step_size"], wrong)
        limits: dict[str, Any] = {"min_value": least, "max_value": 999, "step_size": step}
        super().__init__(label=label, error_messages=messages, **limits, **kwargs)

    def prepare_value(self, value: Any) -> Any:
        return int(value) if isinstance(value, float) and value.is_integer() else value
