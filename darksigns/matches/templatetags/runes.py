from typing import Any

from django import template
from django.template import Context
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from darksigns.decks.faces import Face
from darksigns.matches import listing
from darksigns.matches.models import UNFINISHED
from darksigns.matches.views import may_start

register = template.Library()


@register.simple_tag
def glyph(name: str) -> SafeString:
    return format_html(
        '<svg class="glyph" viewBox="0 0 32 32" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("art/runes.svg"),
        name,
    )


@register.simple_tag
def rune(face: Face) -> SafeString:
    return format_html(
        '<span class="rune {kind}{altered}" role="img" aria-label="{face}" title="{says}">'
        "<b>{power}</b>{glyph}<small>{short}</small></span>",
        kind=f"strange {face.glyph}" if face.short else "plain",
        altered=" altered" if face.altered else "",
        face=face,
        says=face.says,
        power=face.power,
        glyph=glyph(face.glyph),
        short=face.short,
    )


@register.simple_tag(takes_context=True)
def own_matches(context: Context) -> dict[str, Any]:
    user = context["request"].user
    unfinished = listing.matches_of(user.pk).filter(phase__in=UNFINISHED)
    return {"rows": listing.rows(unfinished, user.pk), "may_start": may_start(user)}
