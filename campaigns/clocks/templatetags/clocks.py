import math
from functools import cache

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

register = template.Library()

RADIUS = 22


@register.simple_tag
@cache
def dial(filled: int, segments: int) -> SafeString:
    """A segmented circle, filled clockwise from the top."""

    def rim(index: int) -> str:
        angle = math.tau * index / segments
        return f"{RADIUS * math.sin(angle):.1f} {-RADIUS * math.cos(angle):.1f}"

    wedges = (
        ("on" if index < filled else "off", rim(index), RADIUS, RADIUS, rim(index + 1))
        for index in range(segments)
    )
    return format_html(
        '<svg class="dial" viewBox="-25 -25 50 50" aria-hidden="true">{}<circle r="23.5"/></svg>',
        format_html_join("", '<path class="{}" d="M0 0L{}A{} {} 0 0 1 {}Z"/>', wedges),
    )
