"""Where every card is, and what the match is waiting for.

This is the one mutable thing in the engine. `Game` copies it before each move, and the bots play
thousands of copies to the end.
"""

from dataclasses import dataclass
from random import Random
from typing import Final

from darksigns.engine.runes import Rune, power_of

NOBODY: Final = -1
NO_STAR: Final = -1
PASS: Final = -1  # Retreat, or keep no more runes.

# What `State.seat` is asked for.
CHOOSE: Final = 0  # The star to contest.
KEEP: Final = 1  # A rune to keep through the renewal.
PLAY: Final = 2  # A rune to play.
BANISH: Final = 3  # Restless: which of their strongest runes goes.
FETCH: Final = 4  # Touch From The Void: a rune in the Void.
STEAL: Final = 5  # Jealous Rage: a rune in another word, as `rune * MOST_SEATS + owner`.
GIVE: Final = 6  # The Queen: a rune from their hand,
PICK: Final = 7  # a rune in the Void,
BURY: Final = 8  # and the star for her pile.
NOTHING: Final = 9

MOST_SEATS: Final = 4


@dataclass(frozen=True)
class Beat:
    """One thing that everybody saw happen."""

    what: str
    seat: int
    rune: Rune | None = None
    star: int = NO_STAR
    victim: int = NOBODY
    # How a nightmare ended.
    words: tuple[tuple[Rune, ...], ...] = ()
    totals: tuple[int, ...] = ()
    haunted: bool = False


@dataclass(slots=True)
class State:
    seats: int
    goal: int
    last_nightmare: int  # While a Keeper survives.
    keeper: int
    fallen: int  # The Keeper, once they have overreached and left.
    seed: int
    shuffles: int

    deck: list[Rune]  # Drawn from the end.
    void: list[Rune]
    hands: list[list[Rune]]  # Each sorted.
    kept: list[Rune]
    omens: list[int]  # How many will return to each word.
    piles: dict[int, list[Rune]]
    gathered: list[Rune]  # The pile that the Queen is collecting.
    unplayed: list[Rune]  # What is left of the pile that the chooser is playing.
    stars: list[int]

    nightmares: int  # How many have ended.
    chooser: int
    star: int
    words: list[list[Rune]]
    totals: list[int]
    plays: list[int]
    offerings: list[int]
    retreated: list[int]  # Earliest first.
    haunted: bool
    compelled: bool  # The chooser is playing a pile, and will then retreat.
    awakener: int

    turn: int
    ask: int
    seat: int  # Who is asked: a Strange Word can ask someone whose turn it is not.
    queue: list[int]  # Who is still to be asked the same.
    winners: tuple[int, ...]
    beats: list[Beat] | None  # Nobody listens to a playout.

    def copy(self) -> "State":
        """A silent copy. Spelled out, since `deepcopy` takes longer than a playout."""
        return State(
            self.seats, self.goal, self.last_nightmare, self.keeper, self.fallen, self.seed,
            self.shuffles, self.deck[:], self.void[:], [hand[:] for hand in self.hands],
            self.kept[:], self.omens[:], {star: pile[:] for star, pile in self.piles.items()},
            self.gathered[:], self.unplayed[:], self.stars[:], self.nightmares, self.chooser,
            self.star, [word[:] for word in self.words], self.totals[:], self.plays[:],
            self.offerings[:], self.retreated[:], self.haunted, self.compelled, self.awakener,
            self.turn, self.ask, self.seat, self.queue[:], self.winners, None,
        )  # fmt: skip

    def unseen_by(self, seat: int) -> list[list[Rune]]:
        """Every heap that is face down to this seat."""
        heaps = [hand for owner, hand in enumerate(self.hands) if owner != seat]
        heaps += [self.deck, self.gathered, self.unplayed, *self.piles.values()]
        return heaps if seat == self.seat else [*heaps, self.kept]

    def tell(
        self,
        what: str,
        seat: int,
        card: Rune | None = None,
        star: int = NO_STAR,
        victim: int = NOBODY,
    ) -> None:
        if self.beats is not None:
            self.beats.append(Beat(what, seat, card, star, victim))

    def round_from(self, first: int) -> list[int]:
        """The seats still in the match, in turn order."""
        order = [(first + step) % self.seats for step in range(self.seats)]
        if self.fallen != NOBODY:
            order.remove(self.fallen)
        return order

    def standing(self) -> int:
        """How many seats have not retreated."""
        return self.seats - len(self.retreated) - (0 if self.fallen == NOBODY else 1)

    def claimed(self) -> int:
        return sum(self.stars)

    def renewal_is_due(self) -> bool:
        """DS-7: at most one seat holds runes."""
        return self.hands.count([]) >= self.seats - 1

    def recount(self, seat: int) -> None:
        total = 0
        for card in self.words[seat]:
            total += power_of(card, self.haunted)
        self.totals[seat] = total

    def retreat(self, seat: int, why: str) -> None:
        if seat not in self.retreated:
            self.retreated.append(seat)
            self.tell(why, seat)

    def chance(self) -> Random:
        self.shuffles += 1
        return Random(f"{self.seed}/{self.shuffles}")

    def shuffled(self, cards: list[Rune]) -> list[Rune]:
        # Stored matches must replay for ever, and Python promises only `random()` to stay as it is.
        chance = self.chance()
        return sorted(cards, key=lambda _: chance.random())

    def draw_into(self, heap: list[Rune]) -> None:
        """DS-7: an empty deck is remade from the Void. With both empty, nothing is drawn."""
        if not self.deck and self.void:
            self.deck, self.void = self.shuffled(self.void), []
            self.tell("reshuffled", NOBODY)
        if self.deck:
            heap.append(self.deck.pop())
