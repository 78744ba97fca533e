"""The geometry of a line chart. Places are percentages, so that text keeps its size on a phone."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

STYLES = 8  # Each has a colour, a dash and a marker. See charts.css.
MOST_X_LABELS = 7
MOST_MARKERS = 13


@dataclass(frozen=True)
class Series:
    name: str
    values: Sequence[float | None]  # One for each label. None leaves a gap.
    style: int | None = None  # Its place in the list, unless it must match another chart.


@dataclass(frozen=True)
class Line:
    name: str
    style: int
    marker: int
    path: str
    markers: list[tuple[str, str]]
    cells: list[str]


@dataclass(frozen=True)
class Chart:
    lines: list[Line]
    x_labels: list[tuple[str, str]]
    y_labels: list[tuple[str, str]]


def scale(highest: float) -> list[float]:
    """Round marks from 0 to `highest` or just past it, in five steps at most."""
    highest = max(highest, 1)
    power = 10 ** math.floor(math.log10(highest / 5))
    gap = max(1, next(n * power for n in (1, 2, 5, 10) if n * power * 5 >= highest))
    return [gap * n for n in range(math.ceil(highest / gap) + 1)]


def plot(series: Sequence[Series], labels: Sequence[str], top: float = 0, unit: str = "") -> Chart:
    marks = scale(top or max((v for s in series for v in s.values if v is not None), default=0))
    last = len(labels) - 1

    def x(place: int) -> str:
        return f"{100 * place / last if last else 50:.1f}"

    def y(value: float) -> str:
        return f"{100 - 100 * value / marks[-1]:.1f}"

    def thinned(most: int) -> range:
        """Counted back from the end, since the latest matters most."""
        return range(last, -1, -max(1, math.ceil(len(labels) / most)))

    def line(place: int, each: Series) -> Line:
        points = [None if v is None else (x(n), y(v)) for n, v in enumerate(each.values)]
        runs = (run for drawn, run in groupby(points, bool) if drawn)
        marked, style = thinned(MOST_MARKERS), place if each.style is None else each.style
        return Line(
            each.name,
            style % STYLES,
            (style + style // STYLES) % STYLES,  # When the colours run out, the pairing shifts.
            "".join("M" + "L".join(" ".join(point or ()) for point in run) for run in runs),
            [point for n, point in enumerate(points) if point and n in marked],
            ["–" if value is None else f"{round(value, 1):g}{unit}" for value in each.values],
        )

    return Chart(
        [line(place, each) for place, each in enumerate(series)],
        [(x(place), labels[place]) for place in reversed(thinned(MOST_X_LABELS))],
        [(y(mark), f"{mark:g}{unit}") for mark in marks],
    )
