"""What the table says to a player about the choice in front of them."""

from darksigns.decks.faces import face
from darksigns.engine import View, state
from darksigns.engine.runes import Rune
from darksigns.engine.stars import deciders, speaks_name, star_name
from darksigns.engine.strange import lay

# What a player is asked, the button that answers, and what the others read meanwhile.
ASKS = {
    state.CHOOSE: ("Choose a star to fight over", "Contest it", "is choosing a star"),
    state.KEEP: ("Keep up to two runes", "Keep it", "is choosing runes to keep"),
    state.PLAY: ("Your turn", "Play it", "is to play"),
    state.BANISH: ("Restless: choose which to lose", "Lose it", "is choosing a rune to lose"),
    state.FETCH: ("Take a rune from the Void", "Take it", "is searching the Void"),
    state.STEAL: ("Take a rival’s rune", "Take it", "is choosing a rune to steal"),
    state.GIVE: ("Give the Queen a rune", "Give it", "is paying the Queen"),
    state.PICK: ("Add a rune from the Void", "Add it", "is searching the Void"),
    state.BURY: ("Choose a star for the pile", "Hide it there", "is hiding the Queen’s pile"),
}
HINTS = {
    state.KEEP: "Only you have runes left. The rest go to the Void, and all draw up to ten.",
    state.BANISH: "These tie as the strongest in your word.",
    state.FETCH: "It joins your word as if you had played it.",
    state.STEAL: "Your Jealous Rage takes its place in their word.",
    state.GIVE: "It goes face down in a pile, for whoever chooses that star to play.",
    state.PICK: "Everyone sees which. The deck’s top rune joins the pile unseen.",
    state.BURY: "Whoever chooses that star plays the whole pile, and then retreats.",
}


def hint(view: View, names: list[str]) -> str:
    table = view.table
    if table.ask == state.CHOOSE:
        if table.seat == table.keeper:
            return "You win if nobody completes a name. Complete your own, and you lose."
        aim = "Two stars win." if table.goal == 2 else "Five win, or three in a row or column."
        return f"Tap one in the sky. {aim}"
    if table.kept:
        return f"You are keeping {face(table.kept[0])}, and may keep one more."
    if table.ask != state.PLAY:
        return HINTS[table.ask]
    if decides_for(view, table.star):
        return about_star(view, table.star, names)
    if not table.plays[table.seat]:
        return "Tap a rune, then play it. The strongest word takes the star."
    if retreat_wins(view):
        return "You lead, and only one rival is left: retreating ends it now."
    if table.standing() == 2:
        return "Play on, or retreat to save runes. You draw none until hands run out."
    return "If you retreat, your word stands, but you add no more to it."


def why_won(view: View) -> str:
    table = view.table
    stars = table.stars[table.winners[0]]
    if table.winners == (table.keeper,) and table.fallen == state.NOBODY:
        return "No name was completed. The Keeper has kept the way."
    if not speaks_name(stars, table.goal):
        return "No name was completed, so most stars wins."
    if stars.bit_count() < table.goal:
        return "Three stars in a line: the name is spoken."
    return f"{table.goal} stars: the name is spoken."


def retreat_wins(view: View) -> bool:
    table = view.table
    return table.ask == state.PLAY and table.standing() == 2 and _lead(table, table.seat) > 0


def _lead(table: state.State, seat: int) -> int:
    return table.totals[seat] - max(table.totals[:seat] + table.totals[seat + 1 :])


def after_playing(view: View, card: Rune) -> str:
    """Where this rune would leave the player, unless that depends on a further choice."""
    table, seat = view.table.copy(), view.table.seat
    table.ask = state.NOTHING
    lay(table, card, "played")
    if table.ask != state.NOTHING:
        return ""
    lead = _lead(table, seat)
    place = "level" if lead == 0 else f"{abs(lead)} {'ahead' if lead > 0 else 'behind'}"
    return f"Your word: {table.totals[seat]} ({place})."


def decides_for(view: View, star: int) -> list[int]:
    table = view.table
    return [s for s in table.round_from(0) if deciders(table.stars[s], table.goal) >> star & 1]


def about_star(view: View, star: int, names: list[str]) -> str:
    table, said = view.table, []
    deciding = decides_for(view, star)
    if winners := [names[seat] for seat in deciding if seat != table.keeper]:
        said.append(f"{' or '.join(winners)} would win the match by taking it.")
    if table.keeper in deciding:
        said.append("The Keeper would lose by taking it.")
    if pile := table.piles.get(star):
        said.append(f"Its chooser plays a hidden pile of {len(pile)}, and retreats.")
    return f"{star_name(star)}. {' '.join(said) or 'Nobody holds it yet.'}"
