"""Small positions, written as the rulings write them. A, B, C and D are seats 0 to 3."""

from darksigns import engine
from darksigns.engine import runes, stars

A, B, C, D = range(4)
STRANGE = {runes.SIGNS[sign]: runes.rune(sign, power) for sign, power, _ in runes.DEFAULT_LIST}
STAR = {stars.star_name(star): star for star in range(16)}


def card(name):
    return runes.rune(runes.PLAIN, int(name)) if name.isdigit() else STRANGE[name]


def cards(names):
    return [card(name) for name in names.split()]


def names(heap):
    return " ".join(
        runes.SIGNS[runes.sign_of(each)] if runes.sign_of(each) else str(runes.power_of(each))
        for each in heap
    )


def mask(held):
    return sum(1 << STAR[name] for name in held.split())


class Position:
    """A is to choose. Everyone holds the runes given, and two spare 1s unless told otherwise."""

    def __init__(self, *hands, spare="1 1", void="", deck=None, held=(), piles=None, **rules):
        self.game = engine.new_game(len(hands), 0, **rules)
        state = self.state
        state.hands = [sorted(cards(f"{hand} {spare}")) for hand in hands]
        state.void, state.chooser, state.seat = cards(void), A, A
        state.piles = {STAR[star]: cards(pile) for star, pile in (piles or {}).items()}
        if deck is not None:
            state.deck = cards(deck)
        for seat, claimed in enumerate(held):
            state.stars[seat] = mask(claimed)

    @property
    def state(self):
        return self.game._state

    def play(self, script):
        """Steps such as "A A1, A 3, B retreat". Each checks whose move it is."""
        for step in script.split(", "):
            who, what = step.split(" ", 1)
            assert self.game.to_move == "ABCD".index(who), step
            (move,) = [move for move in engine.legal_moves(self.game) if _short(move) == what]
            self.game = engine.apply(self.game, move)
        return self

    def legal(self):
        return {_short(move) for move in engine.legal_moves(self.game)}

    def words(self):
        return [names(word) for word in self.state.words]

    @property
    def ending(self):
        return [beat for beat in self.game.history if beat.what == "ended"][-1]

    def last_words(self):
        return [names(word) for word in self.ending.words]

    def result(self):
        """The totals, who took the star, and who chooses the next."""
        victor = self.ending.seat
        return self.ending.totals, None if victor < 0 else victor, self.game.to_move


def _short(move):
    if move.star is not None:
        return stars.star_name(move.star)
    return move.verb if move.rune is None else names([move.rune])
