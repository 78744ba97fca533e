"""Rules of thumb: the `normal` bot, and every seat in the `hard` bot's playouts.

It plays the cheapest rune that takes the lead, retreats when that is costly or it has won, and
spends freely on a star that decides the match. It reads only what the asked seat may see.
"""

from functools import lru_cache
from typing import Final

from darksigns.engine.options import options, spare_stars
from darksigns.engine.runes import (
    AWAKENING,
    FINAL_WORD,
    HAUNTING,
    MXTRESS,
    RAGE,
    RESTLESS,
    TOUCH,
    Rune,
    power_of,
    sign_of,
)
from darksigns.engine.stars import LINES, SKY, deciders, members
from darksigns.engine.state import (
    BANISH,
    BURY,
    CHOOSE,
    FETCH,
    KEEP,
    MOST_SEATS,
    PASS,
    PLAY,
    STEAL,
    State,
)

# What each sign is worth in hand, beyond its printed power.
EXTRA_WORTH: Final = (0, 1, 3, 1, 7, 8, 4, 5, 2, 0, 0)
PURSE: Final = 14  # The most that an ordinary star is worth: its word so far, and the next rune.
SAFE_LEAD: Final = 7
WORTH_KEEPING: Final = 5
LOST: Final = -99


def worth(card: Rune) -> int:
    return power_of(card) + EXTRA_WORTH[sign_of(card)]


def decide(state: State) -> int:
    ask = state.ask
    if ask == PLAY:
        return _turn(state)
    if ask == CHOOSE:
        return _star(state)
    if ask == BURY:  # A pile is a strong word for its chooser, so it goes where we would choose.
        return _best_star(state.stars[state.seat], spare_stars(state), 0)
    answers = options(state)
    if ask == KEEP:
        best = max(answers[:-1], key=worth)
        return best if worth(best) >= WORTH_KEEPING else PASS
    if ask == FETCH:
        return max(answers, key=lambda card: _lead_after(state, card, _best_rival(state)))
    if ask == STEAL:
        return max(answers, key=lambda option: _lead_after_theft(state, option))
    if ask == BANISH:
        return answers[0]
    return min(answers, key=worth)  # The Queen gets the least that will do.


def _turn(state: State) -> int:
    seat = state.seat
    rival = _best_rival(state)
    lead = state.totals[seat] - rival
    may_retreat = state.plays[seat] > 0
    duel = state.standing() == 2
    if may_retreat and lead > 0 and duel:
        return PASS  # Leaving ends the nightmare, and wins it.

    cheapest = taker = strongest = previous = PASS
    best_lead = LOST
    for card in state.hands[seat]:
        if card == previous:
            continue
        previous = card
        after = _lead_after(state, card, rival)
        sign = sign_of(card)
        if after > 0 and (sign == AWAKENING or (sign == FINAL_WORD and duel and may_retreat)):
            return card  # Nobody can answer it.
        if cheapest == PASS or worth(card) < worth(cheapest):
            cheapest = card
        if after > 0 and (taker == PASS or worth(card) < worth(taker)):
            taker = card
        if after > best_lead and sign != AWAKENING:
            strongest, best_lead = card, after

    if seat == state.keeper and deciders(state.stars[seat], state.goal) >> state.star & 1:
        return PASS if may_retreat else cheapest  # Taking this star would be the Keeper's end.
    if _decides_match(state):
        hopeless = taker == PASS and duel and may_retreat
        if hopeless or strongest == PASS:
            return PASS if may_retreat else cheapest
        return strongest if taker == PASS or state.standing() == 1 else taker
    if not may_retreat:
        return cheapest if taker == PASS else taker
    if taker == PASS or lead >= SAFE_LEAD or state.totals[seat] + worth(taker) > PURSE:
        return PASS
    return taker


def _decides_match(state: State) -> bool:
    for seat in range(state.seats):
        if deciders(state.stars[seat], state.goal) >> state.star & 1 and seat != state.keeper:
            return True
    return False


def _best_rival(state: State) -> int:
    best = 0
    for seat in range(state.seats):
        if seat != state.seat and state.totals[seat] > best:
            best = state.totals[seat]
    return best


def _lead_after(state: State, card: Rune, rival: int) -> int:
    """How far ahead the asked seat would be, were this rune played."""
    seat, sign, haunted = state.seat, sign_of(card), state.haunted
    power = power_of(card, haunted)
    if sign == FINAL_WORD and not haunted:
        power = 2 * (state.plays[seat] - (1 if state.ask == FETCH else 0))
    elif sign == TOUCH and not haunted:
        for fetched in state.void:
            if power_of(fetched) > power and sign_of(fetched) != MXTRESS:
                power = power_of(fetched)
    elif sign == RAGE:
        best = LOST
        for owner in range(state.seats):
            for theirs in state.words[owner]:
                if owner != seat and sign_of(theirs) != MXTRESS:
                    best = max(best, _lead_after_swap(state, owner, theirs, power, 0))
        if best != LOST:
            return best
    elif sign == HAUNTING or sign == RESTLESS:  # noqa: SIM109 (a hot path)
        mine, rival = 0, 0
        for owner in range(state.seats):
            total = _total_after(state, owner, card)
            if owner == seat:
                mine = total
            elif total > rival:
                rival = total
        return mine - rival
    return state.totals[seat] + power - rival


def _total_after(state: State, owner: int, card: Rune) -> int:
    """The power of a word after a Haunting Loss or a Restless."""
    haunted = state.haunted or sign_of(card) == HAUNTING
    total = most = power_of(card, haunted) if owner == state.seat else 0
    for held in state.words[owner]:
        power = power_of(held, haunted)
        total += power
        most = max(most, power)
    return total - most if sign_of(card) == RESTLESS else total


def _lead_after_theft(state: State, option: int) -> int:
    rage = power_of(state.words[state.seat][-1], state.haunted)
    return _lead_after_swap(state, option % MOST_SEATS, option // MOST_SEATS, rage, rage)


def _lead_after_swap(state: State, victim: int, card: Rune, rage: int, counted: int) -> int:
    power, rival = power_of(card, state.haunted), 0
    for owner in range(state.seats):
        if owner != state.seat:
            rival = max(rival, state.totals[owner] + (rage - power if owner == victim else 0))
    return state.totals[state.seat] - counted + power - rival


def _star(state: State) -> int:
    perilous = 0
    for seat in range(state.seats):
        if (seat == state.seat) == (seat == state.keeper):  # A rival's win, or our own overreach.
            perilous |= deciders(state.stars[seat], state.goal)
    mine = 0 if state.seat == state.keeper else state.stars[state.seat]
    return _best_star(mine, SKY & ~state.claimed(), perilous)


@lru_cache(maxsize=1 << 14)
def _best_star(mine: int, free: int, perilous: int) -> int:
    """The star that does most for our lines, and is not one that would lose the match."""
    lines = [line for line in LINES if not line & ~(mine | free)]

    def promise(star: int) -> int:
        gain = sum([1 << 3 * (line & mine).bit_count() for line in lines if line >> star & 1])
        return gain - 40 * (perilous >> star & 1)

    return max(members(free), key=promise)
