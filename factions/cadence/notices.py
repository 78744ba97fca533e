from django.urls import reverse

from campaigns.core.context import Context, subscribe
from campaigns.core.visibility import GM
from campaigns.notify.kinds import Kind
from campaigns.notify.telling import tell, withdraw
from factions.briefing.facts import DraftMade, DraftReviewed

from .commands import runs_the_world

BRIEFING = Kind("briefing", "A briefing is ready", "scroll-text", runs_the_world)


@subscribe(DraftMade)
def tell_of_a_briefing(ctx: Context, fact: DraftMade) -> None:
    """What happened stays in the briefing: a lock screen can be read over a shoulder."""
    withdraw(ctx, BRIEFING)
    path = reverse("page", args=[ctx.room.key, "briefing"])
    tell(ctx, GM, BRIEFING, BRIEFING.label, f"{fact.title}.", key="latest", path=path)


@subscribe(DraftReviewed)
def forget_a_briefing(ctx: Context, fact: DraftReviewed) -> None:
    # A turn that carried itself out is still news.
    if not ctx.seat.is_world:
        withdraw(ctx, BRIEFING)
