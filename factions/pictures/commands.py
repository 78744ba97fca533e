"""Readings are taken inside the command that accepts a turn, so undoing it takes them back."""

from django.db.models import Max

from campaigns.core.context import Context, subscribe
from campaigns.core.models import Seat
from factions.briefing.facts import DraftMade, DraftReviewed
from factions.briefing.models import DraftItem
from factions.briefing.rules import Verdict
from factions.roster.models import STANDING, Faction

from .history import measure
from .models import Reading


@subscribe(DraftMade)
def read_newcomers(ctx: Context, fact: DraftMade) -> None:
    """A faction's line starts from how it stood before its first turn."""
    _record(ctx, ahead=0, skip_read=True)


@subscribe(DraftReviewed)
def read_after_the_turn(ctx: Context, fact: DraftReviewed) -> None:
    items = DraftItem.objects.filter(room=ctx.room, draft__key=fact.draft)
    if items.filter(verdict=Verdict.ACCEPTED).exists():
        _record(ctx, ahead=1, skip_read=False)


def _record(ctx: Context, *, ahead: int, skip_read: bool) -> None:
    world, taken = Seat.world(ctx.room), Reading.objects.filter(room=ctx.room)
    factions = Faction.visible_to(world).filter(STANDING)
    if skip_read:
        factions = factions.exclude(pk__in=taken.values("faction"))
    turn = taken.aggregate(latest=Max("turn", default=0))["latest"] + ahead
    for reading in measure(world, list(factions)):
        reading.turn = turn
        reading.save()
