from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from .models import Chair, Match, Phase


@dataclass
class Standing:
    name: str
    played: int = 0
    won: int = 0


def standings(matches: QuerySet[Match]) -> Iterable[Standing]:
    """Most wins first. A match that a bot finished for someone is played by them, and not won."""
    chairs = Chair.objects.filter(match__in=matches, match__phase=Phase.OVER)
    table: dict[object, Standing] = {}
    for chair in chairs.select_related("seat").reverse():
        name = chair.name if chair.seat else f"{chair.bot.title()} bots"
        row = table.setdefault(chair.user_id or name, Standing(name))
        row.played += 1
        row.won += chair.won and not (chair.seat and chair.bot)
    return sorted(table.values(), key=lambda row: (-row.won, row.played, row.name))
