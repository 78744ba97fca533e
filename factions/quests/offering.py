from campaigns.core.context import Context
from campaigns.core.visibility import EVERYONE
from factions.briefing.models import DraftItem
from factions.roster.models import Faction
from factions.turns.models import Scheme

from .facts import QuestOffered
from .models import Quest


def offer_quest(
    ctx: Context,
    name: str,
    brief: str = "",
    *,
    reward: str = "",
    patron: Faction | None = None,
    scheme: Scheme | None = None,
    item: DraftItem | None = None,
) -> Quest:
    """Put it on every player's table. R60: its arc step waits for them until it is decided."""
    quest = Quest.objects.create(
        name=name,
        brief=brief,
        reward=reward,
        patron=patron,
        scheme=scheme,
        item=item,
        audience=EVERYONE,
    )
    if scheme:
        scheme.reserved = True
        scheme.save()
    ctx.announce(QuestOffered(name), EVERYONE)
    return quest
