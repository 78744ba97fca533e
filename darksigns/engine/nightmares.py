"""The course of a match: the deal, each nightmare's opening, turns and ending, and the victory."""

from collections.abc import Sequence
from typing import Final

from darksigns.engine.runes import (
    AWAKENING,
    FINAL_WORD,
    FRESH_OMEN,
    HAND,
    RETURNED_OMEN,
    Rune,
    printed,
    sign_of,
)
from darksigns.engine.stars import SKY, deciders
from darksigns.engine.state import CHOOSE, KEEP, NO_STAR, NOBODY, NOTHING, PASS, PLAY, Beat, State
from darksigns.engine.strange import lay, settle

MOST_KEPT: Final = 2
MOST_NIGHTMARES: Final = 40


def deal(
    seats: int, seed: int, deck: Sequence[Rune], goal: int, keeper: int, last_nightmare: int
) -> State:
    """DS-1: ten runes each, and a first chooser by lot."""
    state = State(
        seats=seats, goal=goal, last_nightmare=last_nightmare, keeper=keeper, fallen=NOBODY,
        seed=seed, shuffles=0, deck=[], void=[], hands=[[] for _ in range(seats)], kept=[],
        omens=[0] * seats, piles={}, gathered=[], unplayed=[], stars=[0] * seats, nightmares=0,
        chooser=0, star=NO_STAR, words=[[] for _ in range(seats)], totals=[0] * seats,
        plays=[0] * seats, offerings=[0] * seats, retreated=[], haunted=False, compelled=False,
        awakener=NOBODY, turn=0, ask=CHOOSE, seat=0, queue=[], winners=(), beats=None,
    )  # fmt: skip
    state.chooser = state.turn = state.seat = int(state.chance().random() * seats)
    state.deck = state.shuffled(sorted(deck))
    _fill_hands(state)
    return state


def answer(state: State, option: int) -> None:
    """Take one of `options(state)`, and play on until somebody must decide again."""
    ask, seat = state.ask, state.seat
    if ask == PLAY:
        state.ask = NOTHING
        if option == PASS:
            state.retreat(seat, "retreated")
        else:
            state.hands[seat].remove(option)
            lay(state, option, "played")
    elif ask == CHOOSE:
        _contest(state, option)
    elif ask == KEEP:
        _keep(state, option)
    else:
        settle(state, option)
    while state.ask == NOTHING and not state.winners:
        _carry_on(state)


def _contest(state: State, star: int) -> None:
    state.star = star
    state.tell("chose", state.chooser, star=star)
    if not state.renewal_is_due():
        _open(state)
    elif any(state.hands):
        state.ask, state.seat = KEEP, state.hands.index(max(state.hands))
    else:
        _renew(state)


def _keep(state: State, option: int) -> None:
    """DS-7: the last seat with runes keeps up to two."""
    hand = state.hands[state.seat]
    if option != PASS:
        hand.remove(option)
        state.kept.append(option)
    if option == PASS or not hand or len(state.kept) == MOST_KEPT:
        state.void += hand
        state.hands[state.seat], state.kept = state.kept, []
        _renew(state)


def _renew(state: State) -> None:
    state.tell("renewed", NOBODY)
    _fill_hands(state)
    _open(state)


def _fill_hands(state: State) -> None:
    hands = [state.hands[seat] for seat in state.round_from(state.chooser)]
    for _ in range(HAND):
        for hand in hands:
            if len(hand) < HAND:
                state.draw_into(hand)
    for hand in hands:
        hand.sort()


def _open(state: State) -> None:
    state.ask = NOTHING
    for seat in range(state.seats):
        while state.omens[seat]:  # DS-15
            state.omens[seat] -= 1
            state.words[seat].append(RETURNED_OMEN)
            state.recount(seat)
            state.tell("returned", seat, RETURNED_OMEN)
    if state.star in state.piles:  # DS-16
        state.unplayed = sorted(state.shuffled(state.piles.pop(state.star)), key=pile_order)
        state.turn, state.compelled = state.chooser, True
    else:
        state.turn = (state.chooser - 1) % state.seats


def pile_order(card: Rune) -> int:
    """A pile is played from its end, and what would cut it short comes last."""
    sign = sign_of(card)
    return 0 if sign == AWAKENING else 1 if sign == FINAL_WORD else 2


def _carry_on(state: State) -> None:
    if state.awakener != NOBODY or not (state.unplayed or state.standing()):
        _end(state)
    elif state.unplayed:
        lay(state, state.unplayed.pop(), "unearthed")
    elif state.compelled:
        state.compelled = False
        state.retreat(state.turn, "silenced")
    else:
        _next_turn(state)


def _next_turn(state: State) -> None:
    seat = (state.turn + 1) % state.seats
    while seat in state.retreated or seat == state.fallen:
        seat = (seat + 1) % state.seats
    state.turn = seat
    if state.plays[seat] and state.standing() == 1:  # DS-4
        _end(state)
    elif state.hands[seat]:
        state.ask, state.seat = PLAY, seat
    else:  # DS-3
        state.retreat(seat, "emptied")


def _end(state: State) -> None:
    """DS-5: the strongest word takes the star, and a tie returns it."""
    totals, star = state.totals, state.star
    most = max(totals)
    victor = totals.index(most) if totals.count(most) == 1 else NOBODY
    if state.beats is not None:
        words = tuple([tuple(word) for word in state.words])
        state.beats.append(
            Beat("ended", victor, None, star, NOBODY, words, tuple(totals), state.haunted)
        )
    state.chooser = _next_chooser(state)
    _clear_table(state)
    if victor != NOBODY:
        decisive = deciders(state.stars[victor], state.goal) >> star & 1
        state.stars[victor] |= 1 << star
        if decisive and victor == state.keeper:
            _overreach(state)
        elif decisive:  # DS-8
            state.winners = (victor,)
    if not state.winners:
        state.winners = _winners_by_default(state)
    if not state.winners:
        state.ask, state.seat = CHOOSE, state.chooser


def _next_chooser(state: State) -> int:
    """DS-6: most Offerings, then the earliest retreat, then whoever played the Awakening."""
    most = max(state.offerings)
    if state.offerings.count(most) == 1:
        return state.offerings.index(most)
    for seat in state.retreated:
        if state.offerings[seat] == most:
            return seat
    return state.awakener


def _clear_table(state: State) -> None:
    for seat in range(state.seats):
        for card in state.words[seat]:
            if card == FRESH_OMEN:
                state.omens[seat] += 1
            else:
                state.void.append(printed(card))
        state.words[seat] = []
        state.totals[seat] = state.plays[seat] = state.offerings[seat] = 0
    state.void += state.unplayed
    state.unplayed, state.retreated = [], []
    state.haunted = state.compelled = False
    state.awakener, state.star = NOBODY, NO_STAR
    state.nightmares += 1


def _overreach(state: State) -> None:
    """DS-18: a Keeper who completes a name loses, and gives up their stars and runes."""
    keeper = state.fallen = state.keeper
    state.void += state.hands[keeper] + [FRESH_OMEN] * state.omens[keeper]
    state.hands[keeper] = []
    state.stars[keeper] = state.omens[keeper] = 0
    state.chooser = state.round_from(state.chooser)[0]
    state.tell("overreached", keeper)


def _winners_by_default(state: State) -> tuple[int, ...]:
    """With the stars or the nightmares used up: the Keeper, or else whoever has most stars."""
    kept = state.keeper != state.fallen
    last = state.last_nightmare if kept else MOST_NIGHTMARES
    if state.nightmares < last and state.claimed() != SKY:
        return ()
    if kept:
        return (state.keeper,)
    most = max([stars.bit_count() for stars in state.stars])
    return tuple(
        sorted([seat for seat in state.round_from(0) if state.stars[seat].bit_count() == most])
    )
