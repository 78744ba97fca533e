from itertools import combinations

import pytest
from django.template import Context, Template

from factions.pictures import graph
from factions.pictures.charts import Series, plot, scale

pytestmark = pytest.mark.once


@pytest.mark.parametrize(
    ("highest", "marks"),
    [(0, [0, 1]), (4, [0, 1, 2, 3, 4]), (26, [0, 10, 20, 30]), (100, [0, 20, 40, 60, 80, 100])],
)
def test_the_scale_has_round_marks(highest, marks):
    assert scale(highest) == marks


def test_a_missing_value_breaks_the_line():
    (line,) = plot([Series("Guild", [0, 5, None, 10, 10])], "abcde").lines

    assert line.path == "M0.0 100.0L25.0 50.0M75.0 0.0L100.0 0.0"
    assert line.cells == ["0", "5", "–", "10", "10"]


def test_a_chart_keeps_names_as_text():
    page = Template('{% load charts %}{% line_chart "Odds" series "12" top=100 unit="%" %}')

    drawn = page.render(Context({"series": [Series("<b>Guild", [12.34, 50])]}))

    assert "&lt;b&gt;Guild" in drawn
    assert "<td>12.3%</td>" in drawn


@pytest.mark.parametrize("count", range(2, 26))
def test_no_two_factions_overlap_in_the_graph(count):
    names = {str(n): f"Faction {n}" for n in range(count)}

    nodes = graph.lay_out(names, [graph.Link("0", key, "war") for key in list(names)[1:]]).nodes

    assert len(nodes) == count
    for one, other in combinations(nodes, 2):
        assert abs(one.x - other.x) > graph.BOX_WIDTH or abs(one.y - other.y) > graph.BOX_HEIGHT


def test_war_is_drawn_if_either_side_is_at_war():
    links = [graph.Link("a", "b", "allied"), graph.Link("b", "a", "war")]

    drawn = graph.lay_out({"a": "A", "b": "B", "c": "Loner"}, links)

    assert [edge.kind for edge in drawn.edges] == ["war"]
    assert [node.name for node in drawn.nodes] == ["A", "B"]
