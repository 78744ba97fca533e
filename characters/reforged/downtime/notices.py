from campaigns.core.context import Context, subscribe
from campaigns.core.permissions import in_game, seated
from campaigns.core.visibility import EVERYONE, GM
from campaigns.notify.kinds import Kind
from campaigns.notify.telling import tell, withdraw
from campaigns.schedule.facts import when
from characters.reforged import game
from characters.reforged.acts.facts import ActBegan

from .facts import CityStruck, DeadlineMissed, DeadlineSet, RoundClosed, RoundOpened

DOWNTIME = Kind(
    "downtime", "Downtime opens or closes", "coffee", in_game(game.KEY, seated), public=True
)


def _say(ctx: Context, title: str, text: str) -> None:
    """Only the latest word on Downtime holds."""
    withdraw(ctx, DOWNTIME)
    tell(ctx, EVERYONE, DOWNTIME, title, text, key="latest")


@subscribe(RoundOpened)
def tell_of_an_opening(ctx: Context, fact: RoundOpened) -> None:
    if fact.number == 1:
        _say(ctx, "Downtime is open", "Two Moves each, and then the City takes its turn.")
    else:
        _say(
            ctx, f"Round {fact.number} of Downtime is on offer", "One more Move, for another roll."
        )


@subscribe(DeadlineSet)
def tell_of_a_deadline(ctx: Context, fact: DeadlineSet) -> None:
    due = fact.deadline and when(fact.deadline, ctx.room.campaign.zone)
    _say(ctx, "Downtime is open", f"Moves are due by {due}." if due else "It has no deadline now.")


@subscribe(RoundClosed)
def tell_of_a_closing(ctx: Context, fact: RoundClosed) -> None:
    sequel = "The City takes its turn." if fact.rolls else "Nobody moved, so the City is still."
    _say(ctx, f"Round {fact.number} of Downtime has closed", sequel)


@subscribe(CityStruck)
def tell_of_a_strike(ctx: Context, fact: CityStruck) -> None:
    _say(ctx, "The City strikes first", "The Group is on the defensive.")


@subscribe(DeadlineMissed)
def ask_the_gm(ctx: Context, fact: DeadlineMissed) -> None:
    text = "It passed while Meanwhile was not running. Close the round, or give it more time."
    withdraw(ctx, DOWNTIME)
    tell(ctx, GM, DOWNTIME, "The Downtime deadline needs you", text, key="overdue")


@subscribe(ActBegan)
def forget_downtime(ctx: Context, fact: ActBegan) -> None:
    withdraw(ctx, DOWNTIME)
