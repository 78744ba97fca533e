"""The layout of the graph of alliances and wars: factions round an oval, and curves between."""

import math
import textwrap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

WIDTH, BOX_WIDTH, BOX_HEIGHT, ROW = 360, 112, 52, 84
LETTERS, LINE_HEIGHT = 14, 14
# When two factions see each other differently, the first of these is drawn.
KINDS = ("war", "tense", "serves", "allied", "friendly")


@dataclass(frozen=True)
class Link:
    one: str
    other: str
    kind: str


@dataclass(frozen=True)
class Node:
    key: str
    name: str
    x: int
    y: int

    @property
    def lines(self) -> list[tuple[int, str]]:
        """Its name, wrapped to fit the box, and how far from the middle each line sits."""
        lines = textwrap.wrap(self.name.removeprefix("The "), LETTERS, max_lines=2, placeholder="…")
        return [(LINE_HEIGHT * (2 * n + 1 - len(lines)) // 2, line) for n, line in enumerate(lines)]


@dataclass(frozen=True)
class Edge:
    kind: str
    path: str
    middle: tuple[int, int]


@dataclass(frozen=True)
class Graph:
    height: int
    nodes: list[Node]
    edges: list[Edge]


def lay_out(names: Mapping[str, str], links: Iterable[Link]) -> Graph:
    """`names` is by key. A faction with no link is left out."""
    drawn: dict[frozenset[str], Link] = {}
    for link in sorted(links, key=lambda link: KINDS.index(link.kind)):
        if link.one in names and link.other in names:
            drawn.setdefault(frozenset((link.one, link.other)), link)
    order = _neighbours_together(names, list(drawn))
    rows = max(1, len(order) // 2)
    height = rows * ROW + BOX_HEIGHT + 8
    nodes = {
        key: Node(key, names[key], *_place(n, len(order), rows)) for n, key in enumerate(order)
    }
    edges = [_curve(nodes[e.one], nodes[e.other], e.kind, height) for e in drawn.values()]
    return Graph(height, list(nodes.values()), edges[::-1])


def _neighbours_together(keys: Iterable[str], pairs: list[frozenset[str]]) -> list[str]:
    """Depth first, which keeps most lines short."""
    order: list[str] = []
    waiting = [key for key in keys if any(key in pair for pair in pairs)][::-1]
    while waiting:
        if (key := waiting.pop()) not in order:
            order.append(key)
            waiting += [other for pair in pairs if key in pair for other in pair - {key}]
    return order


def _place(index: int, count: int, rows: int) -> tuple[int, int]:
    """Clockwise from the top, in even rows so that no two boxes touch."""
    row, side = (index, 1) if index <= rows else (count - index, -1)
    bulge = math.sin(math.pi * row / (count / 2)) ** 0.5 if 0 < row < count / 2 else 0
    reach = (WIDTH - BOX_WIDTH) / 2 - 4
    across = max(reach * bulge, BOX_WIDTH * 0.9) if bulge else 0
    return round(WIDTH / 2 + side * across), row * ROW + BOX_HEIGHT // 2 + 4


def _curve(one: Node, other: Node, kind: str, height: int) -> Edge:
    """Bent towards the centre, clear of the boxes that lie between."""
    x, y = (one.x + other.x) / 2, (one.y + other.y) / 2
    pull = 1.3 if abs(one.y - other.y) > ROW else 0.3
    bend_x, bend_y = round(x + (WIDTH / 2 - x) * pull), round(y + (height / 2 - y) * pull / 2)
    path = f"M{one.x} {one.y}Q{bend_x} {bend_y} {other.x} {other.y}"
    return Edge(kind, path, (round((x + bend_x) / 2), round((y + bend_y) / 2)))
