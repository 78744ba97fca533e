"""Playing a rune, and what each Strange Word then does and asks."""

from darksigns.engine.options import options, spare_stars
from darksigns.engine.runes import (
    AWAKENING,
    FINAL_WORD,
    HAUNTING,
    OFFERING,
    PLAIN,
    QUEEN,
    RAGE,
    RESTLESS,
    TOUCH,
    Rune,
    power_of,
    printed,
    rune,
    sign_of,
)
from darksigns.engine.state import (
    BANISH,
    BURY,
    FETCH,
    GIVE,
    MOST_SEATS,
    NOTHING,
    PICK,
    STEAL,
    State,
)


def lay(state: State, card: Rune, how: str) -> None:
    """Add a rune to the word of the seat whose turn it is, and set off its effect."""
    seat, sign = state.turn, sign_of(card)
    if sign == FINAL_WORD:  # DS-12
        card = rune(FINAL_WORD, 2 * state.plays[seat])
    state.plays[seat] += 1
    state.words[seat].append(card)
    state.totals[seat] += power_of(card, state.haunted)
    state.tell(how, seat, card)
    if sign == PLAIN:
        return
    if sign == OFFERING:  # DS-6
        state.offerings[seat] += 1
    elif sign == AWAKENING:  # DS-9
        state.awakener = seat
    elif sign == RESTLESS:  # DS-10
        state.queue = [owner for owner in state.round_from(seat) if state.words[owner]]
        _next_banishing(state)
    elif sign == TOUCH:  # DS-11
        _ask_openly(state, FETCH, seat)
    elif sign == FINAL_WORD:
        state.retreat(seat, "silenced")
    elif sign == HAUNTING:  # DS-13
        state.haunted = True
        for owner in range(state.seats):
            state.recount(owner)
    elif sign == RAGE:  # DS-14
        _ask_openly(state, STEAL, seat)
    elif sign == QUEEN and spare_stars(state):  # DS-16
        state.queue = [giver for giver in state.round_from(seat) if state.hands[giver]]
        _next_gift(state)


def settle(state: State, option: int) -> None:
    """Carry out the answer to a Strange Word's question."""
    ask, seat = state.ask, state.seat
    state.ask = NOTHING
    if ask == BANISH:
        state.words[seat].remove(option)
        state.void.append(printed(option))
        state.recount(seat)
        state.tell("banished", seat, option)
        _next_banishing(state)
    elif ask == FETCH:
        state.void.remove(option)
        state.void.append(state.words[seat].pop())
        state.recount(seat)
        state.plays[seat] -= 1  # The pair counts as one play.
        lay(state, option, "fetched")
    elif ask == STEAL:
        card, victim = option // MOST_SEATS, option % MOST_SEATS
        theirs, mine = state.words[victim], state.words[seat]
        theirs[theirs.index(card)] = mine.pop()
        mine.append(card)
        state.recount(seat)
        state.recount(victim)
        state.tell("stole", seat, card, victim=victim)
    elif ask == GIVE:
        state.hands[seat].remove(option)
        state.gathered.append(option)
        state.tell("gave", seat)
        _next_gift(state)
    elif ask == PICK:
        state.void.remove(option)
        state.gathered.append(option)
        state.tell("picked", seat, option)
        _finish_pile(state)
    elif ask == BURY:
        state.piles.setdefault(option, []).extend(state.gathered)
        state.gathered = []
        state.tell("buried", seat, star=option)


def _ask_openly(state: State, ask: int, seat: int) -> None:
    """Ask about face-up cards, unless there is only one answer, or none."""
    state.ask, state.seat = ask, seat
    answers = options(state)
    if not answers:
        state.ask = NOTHING
    elif len(answers) == 1:
        settle(state, answers[0])


def _next_banishing(state: State) -> None:
    if state.queue:
        _ask_openly(state, BANISH, state.queue.pop(0))


def _next_gift(state: State) -> None:
    if state.queue:
        # Asked even with one answer: skipping would tell the table that their runes are all alike.
        state.ask, state.seat = GIVE, state.queue.pop(0)
    elif state.void:
        _ask_openly(state, PICK, state.turn)
    else:
        _finish_pile(state)


def _finish_pile(state: State) -> None:
    state.draw_into(state.gathered)
    if state.gathered:
        _ask_openly(state, BURY, state.turn)
