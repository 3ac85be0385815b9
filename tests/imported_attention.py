"""A graph that is one attention, of inputs with 4 heads and 2 KV heads."""

import dlight_ext
from dlight_ext.targets import parse_target
from tests.properties.dice import Dice
from tests.properties.graphs.attention import attend
from tests.properties.graphs.builder import Graph


def graph_of(variant, dtype="float16", size=1, data=lambda it: it, tokens=None, keys=None, head=24):
    """Lengths that are not given are symbolic, and `size` in this run."""
    with Graph(Dice(0), size) as graph:
        tokens, keys = tokens or graph.symbol("tokens"), keys or graph.symbol("keys")
        shapes = [2, tokens, 4, head], [2, keys, 2, head], [2, keys, 2, 16]
        operands = [graph.input(data(graph.normal(it, dtype)), it) for it in shapes]
        graph.outputs.append(attend(graph, *operands, variant))
    return graph


def rewritten(graph, **options):
    with parse_target("adreno"):
        return dlight_ext.FuseAttention(**options)(graph.builder.get())


def function_of(graph):
    return rewritten(graph)["attention"]
