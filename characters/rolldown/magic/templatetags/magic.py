from collections import defaultdict
from typing import Any

from django import template

from characters.rolldown.magic.models import Known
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
