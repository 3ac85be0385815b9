"""A value keeps what its tensor held before an in-place call."""

import pytest

from dlight_ext.pipeline.repairs import views
from dlight_ext.targets import parse_target
from tests.harness import assert_close, relative_error
from tests.properties.dice import Dice
from tests.properties.graphs import cases
from tests.properties.graphs.builder import Graph

VIEWS = {
    "transpose": lambda column: column.transpose(),
    "reshape": lambda column: column.reshape(1, 8),
    "both": lambda column: column.reshape(8).reshape(8, 1).transpose(),
}


def run(view):
    with Graph(Dice("views"), 1) as graph:
        column, x = (graph.input(graph.normal(it, "float32")) for it in ([8, 1], [2, 1]))
        row = VIEWS[view](column)
        graph.outputs += [graph.overwritten(column), x @ row]
    (found,) = cases.runs([graph], parse_target("adreno"), enabled=True)
    return found.results[1], graph.outputs[1].array


@pytest.mark.parametrize("view", VIEWS)
def test_it_is_a_copy(view):
    assert_close(*run(view), 1e-6)


@pytest.mark.parametrize("view", VIEWS)
def test_without_the_repair_it_has_the_new_values(monkeypatch, view):
    monkeypatch.setattr(views, "without_stale_views", lambda mod: mod)
    assert relative_error(*run(view)) > 0.1
