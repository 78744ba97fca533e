"""Moves as values that can be shown, compared and stored."""

from dataclasses import dataclass

from darksigns.engine.options import options
from darksigns.engine.runes import Rune, spell
from darksigns.engine.stars import star_name
from darksigns.engine.state import BURY, CHOOSE, MOST_SEATS, PASS, PLAY, STEAL, State

# One for each thing that can be asked, in the order of `state.CHOOSE` and the rest.
VERBS = ("choose", "keep", "play", "banish", "fetch", "steal", "give", "pick", "bury")


@dataclass(frozen=True)
class Move:
    verb: str  # One of VERBS, "retreat", or "renew" to keep no more runes.
    rune: Rune | None = None
    star: int | None = None
    victim: int | None = None

    def __str__(self) -> str:
        """Matches are stored in these words, so they never change."""
        if self.star is not None:
            return f"{self.verb} {star_name(self.star)}"
        if self.rune is None:
            return self.verb
        whose = "" if self.victim is None else f" from {self.victim}"
        return f"{self.verb} {spell(self.rune)}{whose}"


def move_for(ask: int, option: int) -> Move:
    if option == PASS:
        return Move("retreat" if ask == PLAY else "renew")
    if ask in (CHOOSE, BURY):
        return Move(VERBS[ask], star=option)
    if ask == STEAL:
        return Move(VERBS[ask], rune=option // MOST_SEATS, victim=option % MOST_SEATS)
    return Move(VERBS[ask], rune=option)


def offered(state: State) -> dict[Move, int]:
    return {move_for(state.ask, option): option for option in options(state)}
