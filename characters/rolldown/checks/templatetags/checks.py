from django import template

from characters.rolldown.checks.rules import drawing, odds
from characters.rolldown.sheet.rules import Source

register = template.Library()
register.filter(drawing.bunches)


@register.filter
def life(source: Source) -> int:
    return round(odds.life(source.count, source.size))
