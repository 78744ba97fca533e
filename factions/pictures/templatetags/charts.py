from collections.abc import Sequence
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from factions.pictures.charts import Series, plot

register = template.Library()

MARKERS = (
    "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "M-3.5-3.5h7v7h-7z",
    "M0-5l5 8.5h-10z",
    "M0-5l5 5-5 5-5-5z",
    "M0 5l5-8.5h-10z",
    "M-1.5-5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5z",
    "M5 0l-8.5 5v-10z",
    "M-5 0l8.5 5v-10z",
)


@register.simple_tag
def marker(style: int) -> SafeString:
    return format_html('<path class="marker" d="{}"/>', MARKERS[style])


@register.inclusion_tag("pictures/line_chart.html")
def line_chart(
    title: str,
    series: Sequence[Series],
    labels: Sequence[object],
    axis: str = "",
    top: float = 0,
    unit: str = "",
) -> dict[str, Any]:
    """Lines from 0 up to `top`, with a legend and the same figures as a table."""
    named = [str(label) for label in labels]
    return {"title": title, "axis": axis, "labels": named, "chart": plot(series, named, top, unit)}
