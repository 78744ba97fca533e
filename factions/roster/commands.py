from campaigns.core import permissions
from campaigns.core.context import Context
from campaigns.core.editing import edit
from campaigns.core.facts import Refreshed, Shown
from campaigns.core.models import Seat
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.core.visibility import EVERYONE, Audience

from .facts import FactionAdded, FactionChanged
from .forms import RevealForm
from .models import Faction


def found(ctx: Context, name: str, summary: str = "") -> Faction:
    faction = Faction.objects.create(name=name, summary=summary)
    ctx.announce(FactionAdded(name), faction.audience)
    return faction


def report(ctx: Context, faction: Faction, news: str) -> None:
    """A line in the log of those who run the faction."""
    ctx.announce(FactionChanged(faction.name, news), faction.insiders)


def introduce(ctx: Context, faction: Faction, to: Audience = EVERYONE) -> None:
    """Let more people know that a faction exists."""
    if faction.audience.is_public or to.badges <= faction.audience.badges:
        return
    faction.audience = EVERYONE if to.is_public else faction.audience | to
    faction.save()
    fact = Shown(faction.name, to_everyone=True) if to.is_public else Refreshed()
    ctx.announce(fact, faction.audience, topics=[faction.topic])


def require_lead(seat: Seat, faction: Faction) -> None:
    """FAC-6."""
    if not faction.answers_to(seat):
        raise Refused(f"Only the GM, or a player who leads {faction}, can do that.")


@command("Reveal or hide a faction", RevealForm, permissions.gm)
def faction_reveal(ctx: Context, *, faction: Faction, known: bool) -> None:
    """Hiding it hides its parts too. They keep their marks for when it is revealed again."""
    if known == faction.audience.is_public:
        raise Refused(f"{faction} is {'known' if known else 'hidden'} already.")
    if known:
        introduce(ctx, faction)
    else:
        edit(ctx, faction, {"audience": faction.insiders})
