from collections import Counter

from django import template
from django.template import Context

from campaigns.core.models import Seat
from campaigns.notify.models import STANDING, Notice

register = template.Library()


@register.inclusion_tag("notify/unread.html", takes_context=True)
def unread_mark(context: Context, seat: Seat) -> dict[str, int]:
    """For a list of one person's seats, which it counts in one query."""
    request = vars(context["request"])
    if "unread" not in request:
        unread = Notice.objects.filter(STANDING, seat__user=seat.user_id, read=False)
        request["unread"] = Counter(unread.values_list("seat", "audience"))
    counts = request["unread"].items()
    mine = (n for (pk, audience), n in counts if pk == seat.pk and seat.viewer.sees(audience))
    return {"unread": sum(mine)}
