from typing import Any

import msgspec
from django.http import HttpRequest

from campaigns.core.models import Seat
from campaigns.core.screen import Place, panel
from factions.briefing.procedures import PROCEDURES
from factions.pictures.charts import Series

from .commands.asking import may_forecast
from .models import FUTURES, Forecast
from .rules.futures import MOST_TURNS, RUNS, Group, Measure
from .rules.reading import Prospect


@panel(Place.STARTS, "forecast/start.html", [], may_forecast, order=90)
def forecast_start(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    return {}


# Whatever changes the world, and so dates a forecast, writes in the log.
@panel(Place.PAGE, "forecast/page.html", ["forecasts", "log"], may_forecast, title="Forecast")
def forecast(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    both = list(Forecast.visible_to(seat).select_related("room").order_by("is_trial"))
    context = {"future": FUTURES[seat.room.game], "spans": range(1, MOST_TURNS + 1), "runs": RUNS}
    if not both:
        return context
    plain, today = both[0], PROCEDURES[seat.room.game].freeze(seat)
    context |= {"plain": plain, "both": both, "trial": both[-1] if both[-1].is_trial else None}
    try:
        context["dated"] = plain.world != today
    except msgspec.ValidationError:  # An earlier version froze it in another shape.
        return context | {"plain": None, "both": []}
    shown = [each for each in both if each.tally.runs]
    levels = [(each, _levels(each, plain)) for each in shown]
    return context | {
        "sections": [_section(shown, group) for group in (Group.GOAL, Group.FALL) if shown],
        "levels": levels,
        "top": max(
            (value or 0 for _, lines in levels for line in lines for value in line.values),
            default=0,
        ),
        "level_heading": plain.future.headings[Group.LEVEL],
        "level_labels": ["Now", *map(str, range(1, plain.turns + 1))],
    }


def _measures(forecast: Forecast, group: Group) -> list[Measure]:
    return [each for each in forecast.future.measures(forecast.world) if each.group == group]


def _section(shown: list[Forecast], group: Group) -> dict[str, Any]:
    """A row for each measure, soonest first, with a prospect from each forecast."""
    future, tallies = shown[0].future, [each.tally for each in shown]
    rows = [
        [Prospect(measure, future.unit, tally.means(measure, shown[0].turns)) for tally in tallies]
        for measure in _measures(shown[0], group)
    ]
    rows.sort(key=lambda row: -row[0].urgency)
    safe = [row for row in rows if group == Group.FALL and not any(each.percent for each in row)]
    return {
        "heading": future.headings[group],
        "rows": [row for row in rows if row not in safe],
        "tallest": max([1, *(max(each.bars) for row in rows for each in row if each.is_open)]),
        "safe": [row[0].measure.name for row in safe],
    }


def _levels(forecast: Forecast, plain: Forecast) -> list[Series]:
    now = {each.key: each.now for each in _measures(forecast, Group.LEVEL)}
    return [
        Series(each.name, [now.get(each.key, 0), *forecast.tally.means(each, forecast.turns)])
        for each in _measures(plain, Group.LEVEL)
    ]
