"""Small pieces of English, for rules and facts that write sentences."""

from collections.abc import Iterable


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listed(things: Iterable[str]) -> str:
    *most, last = list(things) or [""]
    return f"{', '.join(most)} and {last}" if most else last
