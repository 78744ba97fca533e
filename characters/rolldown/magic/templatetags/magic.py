from collections import defaultdict
from typing import Any

from django import template

from campaigns.core.models import Seat
from campaigns.core.permissions import playing
from characters.rolldown.magic.models import Channel, Known
from characters.rolldown.magic.rules.spells import Aim
from characters.rolldown.sheet.models import Actor

register = template.Library()

MOST_TO_HAND = 3


@register.simple_tag(takes_context=True)
def spells_of(context: template.Context, actor: Actor) -> dict[str, Any]:
    """A caster's pages, the most cast first. One query serves every row of a screen."""
    request = vars(context["request"])
    if "spellbooks" not in request:
        request["spellbooks"] = defaultdict(list)
        for known in Known.visible_to(context["seat"]).order_by("-casts", "name"):
            request["spellbooks"][known.actor_id].append(known)
    pages = request["spellbooks"][actor.pk]
    return {"pages": pages, "to_hand": [each for each in pages if each.learned][:MOST_TO_HAND]}


@register.filter
def editable_by(channel: Channel, seat: Seat) -> bool:
    """A player can only change its aim, so a spell that has none offers them nothing."""
    known = channel.known
    return (
        playing(seat) and known.answers_to(seat) and (seat.is_gm or known.block.aim != Aim.NOBODY)
    )
