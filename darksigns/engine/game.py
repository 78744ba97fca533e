"""A match as a frozen value, and what one seat may see of it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from darksigns.engine import nightmares
from darksigns.engine.moves import Move, offered
from darksigns.engine.runes import DEFAULT_DECK, FACE_DOWN, Rune, check_deck
from darksigns.engine.state import MOST_SEATS, NOBODY, PLAY, Beat, State

FULL_GAME = 5
SHORT_GAME = 2
KEEPER_VIGIL = 15


class IllegalMove(ValueError):
    """The message says why, in words for a player."""


@dataclass(frozen=True)
class Game:
    moves: tuple[Move, ...]
    history: tuple[Beat, ...] = field(repr=False)
    # Never changed once it is here, and never shown: it holds every secret.
    _state: State = field(repr=False, hash=False)

    @property
    def seats(self) -> int:
        return self._state.seats

    @property
    def winners(self) -> tuple[int, ...]:
        return self._state.winners

    @property
    def over(self) -> bool:
        return bool(self.winners)

    @property
    def to_move(self) -> int | None:
        return None if self.over else self._state.seat


@dataclass(frozen=True)
class View:
    """All that one seat knows. A spectator's `seat` is None."""

    seat: int | None
    moves: tuple[Move, ...]  # Empty unless it is this seat's move.
    history: tuple[Beat, ...]
    # The viewer's own copy, with FACE_DOWN for each rune that they cannot see, and no seed.
    table: State = field(hash=False)
    unseen: tuple[Rune, ...]  # What those runes are, sorted: anyone can count cards.

    @property
    def hand(self) -> tuple[Rune, ...]:
        return () if self.seat is None else tuple(self.table.hands[self.seat])


def new_game(
    seats: int,
    seed: int,
    keeper: int | None = None,
    *,
    deck: Sequence[Rune] = DEFAULT_DECK,
    short: bool = False,
    vigil: bool = False,
) -> Game:
    """Deal a match. Seats count from 0.

    Two house rules: two stars win a `short` game, and with `vigil` a Keeper who survives fifteen
    nightmares wins.
    """
    if seats not in range(2, MOST_SEATS + 1):
        raise ValueError(f"Dark Signs is for 2 to {MOST_SEATS} seats, not {seats!r}.")
    if keeper is not None and (seats != MOST_SEATS or keeper not in range(seats)):
        raise ValueError("The Keeper In The Way is one of exactly four seats, numbered 0 to 3.")
    check_deck(deck, seats)
    state = nightmares.deal(
        seats,
        seed,
        deck,
        goal=SHORT_GAME if short else FULL_GAME,
        keeper=NOBODY if keeper is None else keeper,
        last_nightmare=KEEPER_VIGIL if vigil else nightmares.MOST_NIGHTMARES,
    )
    return Game((), (), state)


def legal_moves(game: Game) -> list[Move]:
    return list(offered(game._state))


def apply(game: Game, move: Move | str) -> Game:
    """The game after this move, which may be given as its `str`."""
    return replay(game, [move])


def replay(game: Game, moves: Iterable[Move | str]) -> Game:
    state, made = game._state.copy(), []
    state.beats = beats = list(game.history)
    for wanted in moves:
        legal = offered(state)
        move = next((move for move in legal if wanted in (move, str(move))), None)
        if move is None:
            raise IllegalMove(_why_not(state, wanted))
        nightmares.answer(state, legal[move])
        made.append(move)
    state.beats = None
    return Game((*game.moves, *made), tuple(beats), state)


def _why_not(state: State, move: object) -> str:
    if state.winners:
        return "The match is over."
    if state.ask == PLAY and str(move) == "retreat":
        return "You must play a rune on your first turn of a nightmare."
    verbs = " or ".join(dict.fromkeys(legal.verb for legal in offered(state)))
    return f"“{move}” is not among the legal moves, which are to {verbs}."


def view(game: Game, seat: int | None) -> View:
    if seat is not None and seat not in range(game.seats):
        raise ValueError(f"This match has seats 0 to {game.seats - 1}, and no seat {seat!r}.")
    table, unseen = game._state.copy(), Counter[Rune]()
    table.seed = 0
    for heap in table.unseen_by(NOBODY if seat is None else seat):
        unseen.update(heap)
        heap[:] = [FACE_DOWN] * len(heap)
    moves = tuple(legal_moves(game)) if seat == game.to_move else ()
    return View(seat, moves, game.history, table, tuple(sorted(unseen.elements())))
