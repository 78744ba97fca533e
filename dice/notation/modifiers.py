"""Dice and their modifiers, in the spellings of Avrae, Roll20, Foundry and Dice Maiden.

A borrowed spelling means what it means at home. One on which those rollers disagree is refused.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Literal

from dice.notation.errors import NotationError
from dice.notation.expression import Condition, Dice, Selection, Trigger
from dice.notation.limits import read_number

_SELECTIONS: dict[str, tuple[Literal["k", "d"], Literal["h", "l"]]] = {
    "k": ("k", "h"),
    "kh": ("k", "h"),
    "kl": ("k", "l"),
    "d": ("d", "l"),
    "dl": ("d", "l"),
    "dh": ("d", "h"),
    "pl": ("d", "l"),
    "ph": ("d", "h"),
}
# Dice Maiden's numbers are thresholds; everyone else's name one face.
_IMPLIED_COMPARISONS = {"ie": ">=", "ir": "<=", "t": ">="}
_COMPARISONS = {"=": "=", ">=": ">=", "≥": ">=", "<=": "<=", "≤": "<="}
_PARTS = re.compile(r" ?([a-z!]*)([<>=≤≥]*) ?(\d*)")


def read_dice(text: str, modifiers: Iterable[str]) -> Dice:
    """Read `4d6` and what follows it. A modifier typed after a space still starts with one."""
    count, sides = text.split("d")
    dice = Dice(
        count=read_number(count or "1"),
        sides=read_number({"%": "100", "f": "3"}.get(sides, sides)),
        fudge=sides == "f",
    )
    if not dice.count or not dice.sides:
        raise NotationError("A roll needs at least one die with at least one side, as in 1d6.")
    for modifier in modifiers:
        dice = _modify(dice, modifier)
    if dice.failure and not dice.success:
        raise NotationError("Failures come off a count of successes. Add one, as in 6d10>=7f1.")
    return dice


def _modify(dice: Dice, modifier: str) -> Dice:
    name, comparison, digits = _PARTS.findall(modifier)[0]
    number = read_number(digits) if digits else None
    if doubt := _ambiguity(dice, name, comparison, number, spaced=modifier.startswith(" ")):
        raise NotationError(f"“{modifier.strip()}” is ambiguous. {doubt}")

    if name in _SELECTIONS:
        if comparison:
            raise NotationError("Keeping and dropping take a number of dice, as in 4d6kh3.")
        selection = Selection(*_SELECTIONS[name], 1 if number is None else number)
        return replace(dice, selections=(*dice.selections, selection))

    faces = None
    if number is not None:
        faces = Condition(_COMPARISONS.get(comparison, _IMPLIED_COMPARISONS.get(name, "=")), number)
    match name, faces:
        case "!" | "x" | "xo" | "ie", _:
            faces = faces or Condition("=", dice.highest)
            return _set_once(dice, "explode", Trigger(faces, once=name == "xo"))
        case "ro" | "rr" | "ir", Condition():
            return _set_once(dice, "reroll", Trigger(faces, once=name == "ro"))
        case "" | "cs" | "t", Condition():
            return _set_once(dice, "success", faces)
        case "f", Condition():
            return _set_once(dice, "failure", faces)
    raise NotationError(
        f"“{modifier.strip()}” is not a whole modifier. Try 4d6kh3, 3d6!, 2d6ro1 or 6d10>=7f1; "
        "a comment goes after a space."
    )


def _ambiguity(
    dice: Dice, name: str, comparison: str, number: int | None, *, spaced: bool
) -> str | None:
    """Name the spellings to choose between, if this one could mean two things."""
    n = 1 if number is None else number
    match name, comparison:
        case _, ">":
            return f"Write >={n} to include {n}, or >={n + 1} to leave it out."
        case _, "<":
            return f"Write <={n} to include {n}, or <={max(n - 1, 0)} to leave it out."
        case "r", _:
            return f"Write ro{comparison}{n} to reroll once, or rr{comparison}{n} to keep going."
        case "e" | "ra" | "!!", _:
            return "Write ! to explode again and again, or xo to explode once."
        case "d", _ if spaced:
            return "Put + before more dice, as in 2d6 + d8, or drop the lowest with dl1."
        case "x", "" if spaced or number not in (None, dice.highest):
            return f"Write *{number or 2} to multiply, or !{number or dice.highest} to explode."
        case "f", "" if n > 1:
            return f"Write f={n} for that face alone, or f<={n} for it and all below."
    return None


def _set_once(dice: Dice, field: str, value: Any) -> Dice:
    if getattr(dice, field):
        raise NotationError(
            f"Dice take one {field} rule. Cover several faces with >= or <=, as in 4d6ro<=2."
        )
    return replace(dice, **{field: value})
