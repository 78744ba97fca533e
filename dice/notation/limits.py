"""How large a roll may be, and the checks that refuse one before any die is drawn."""

from typing import NamedTuple

from dice.notation.errors import NotationError
from dice.notation.expression import (
    ARITHMETIC,
    Bracketed,
    Chain,
    Dice,
    Expression,
    Labelled,
    Negated,
    Trigger,
)

MAX_LENGTH = 1_000
MAX_NESTING = 10
MAX_DICE = 1_000
MAX_NUMBER = 1_000_000
MAX_TOTAL = 10**15  # JavaScript and SQL both hold this exactly.


class _Extent(NamedTuple):
    """Bounds on an expression's value, and the dice it starts with."""

    low: int
    high: int
    dice: int


def read_number(digits: str) -> int:
    if (number := int(digits)) > MAX_NUMBER:
        raise NotationError(f"That number is too large. Use one up to {MAX_NUMBER:,}.")
    return number


def check_length(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise NotationError(f"That roll is too long. Shorten it to {MAX_LENGTH:,} characters.")


def check_expression(expression: Expression) -> None:
    """Refuse what could go wrong on any roll, so that luck does not decide what is valid."""
    check_length(str(expression))  # The echo can be longer than what was typed, yet must re-roll.
    if _extent(expression).dice > MAX_DICE:
        raise NotationError(f"That is too many dice. Roll up to {MAX_DICE:,} at a time.")


def _extent(expression: Expression) -> _Extent:
    match expression:
        case int():
            return _Extent(expression, expression, 0)
        case Dice():
            return _dice_extent(expression)
        case Bracketed(inner) | Labelled(inner):
            return _extent(inner)
        case Negated(inner):
            low, high, dice = _extent(inner)
            return _Extent(-high, -low, dice)
        case Chain(first, rest):
            extent = _extent(first)
            for sign, operand in rest:
                extent = _combine(extent, sign, _extent(operand))
            return extent


def _dice_extent(dice: Dice) -> _Extent:
    if _endless(dice, dice.reroll):
        raise NotationError(f"{dice} would reroll forever. Spare a face, as in 1d6rr1.")
    if _endless(dice, dice.explode):
        raise NotationError(f"{dice} would explode forever. Spare a face, as in 1d6!>=5.")
    fewest, most = dice.count, MAX_DICE if dice.explode else dice.count
    for selection in dice.selections:
        fewest, most = len(selection.survivors(fewest)), len(selection.survivors(most))
    if not fewest:
        raise NotationError(
            f"{dice} leaves no dice. Keep at least one, as in 4d6dl1, or add dice with +."
        )
    low, high = (-1 if dice.failure else 0, 1) if dice.success else (dice.lowest, dice.highest)
    return _Extent(min(low * fewest, low * most), high * most, dice.count)


def _endless(dice: Dice, trigger: Trigger | None) -> bool:
    if trigger is None or trigger.once:
        return False
    # A condition is an unbroken run of faces, so holding both ends means holding them all.
    return dice.lowest in trigger.faces and dice.highest in trigger.faces


def _combine(left: _Extent, sign: str, right: _Extent) -> _Extent:
    if sign == "/" and right.low <= 0 <= right.high:
        raise NotationError("That could divide by zero. Divide by 1 or more, as in 2d6 / 2.")
    corners = [
        ARITHMETIC[sign](a, b) for a in (left.low, left.high) for b in (right.low, right.high)
    ]
    if max(map(abs, corners)) > MAX_TOTAL:
        raise NotationError("That total could be too large. Multiply by smaller numbers.")
    return _Extent(min(corners), max(corners), left.dice + right.dice)
