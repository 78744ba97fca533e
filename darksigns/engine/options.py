"""The one list of what may be answered, behind the buttons, the bots and the tests."""

from darksigns.engine.runes import MXTRESS, TOUCH, power_of, sign_of
from darksigns.engine.stars import SKY, members
from darksigns.engine.state import (
    BANISH,
    BURY,
    CHOOSE,
    FETCH,
    GIVE,
    KEEP,
    MOST_SEATS,
    PASS,
    PICK,
    PLAY,
    STEAL,
    State,
)


def options(state: State) -> list[int]:
    """Every different answer to `state.ask`. Copies of a rune are one answer."""
    ask, seat = state.ask, state.seat
    if ask == CHOOSE:
        return members(SKY & ~state.claimed())
    if ask == BURY:
        return members(spare_stars(state))
    if ask in (PLAY, KEEP, GIVE):
        hand = sorted(set(state.hands[seat]))
        # DS-2: a first turn must play.
        may_pass = ask == KEEP or (ask == PLAY and state.plays[seat] > 0)
        return [*hand, PASS] if may_pass else hand
    if ask == BANISH:
        word = state.words[seat]
        most = max([power_of(card, state.haunted) for card in word], default=0)
        return sorted({card for card in word if power_of(card, state.haunted) == most})
    if ask == FETCH:
        return sorted([card for card in set(state.void) if sign_of(card) not in (TOUCH, MXTRESS)])
    if ask == PICK:
        return sorted(set(state.void))
    if ask == STEAL:
        return sorted(
            {
                card * MOST_SEATS + owner
                for owner, word in enumerate(state.words)
                for card in word
                if owner != seat and sign_of(card) != MXTRESS
            }
        )
    return []


def spare_stars(state: State) -> int:
    """Those neither claimed nor contested."""
    return SKY & ~state.claimed() & ~(1 << state.star)
