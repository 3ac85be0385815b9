"""A seed as a whole graph, which is built with our rules and without, and run beside float64."""

from dataclasses import dataclass

import numpy as np
from tvm import relax

from dlight_ext import configure
from dlight_ext.devices import guarded_memory, open_device
from dlight_ext.pipeline.decisions import recorded_decisions
from dlight_ext.targets import parse_target
from tests.harness import assert_close, relative_error
from tests.properties.dice import Dice
from tests.properties.graphs.builder import Graph
from tests.properties.graphs.counting import counting
from tests.properties.graphs.layers import LAYERS, WIDTHS

TARGETS = ("adreno", "android", "mali", "cuda:sm_80", "cuda:sm_86")
_ROWS = [1, 2, 5, 8, 13, 17, 40, 64, 70, 130]
# Of a few layers' results. Where stock's own rounding comes near, we may have twice its error.
_TOLERANCES = {"float32": 2e-5, "float16": 5e-3, "bfloat16": 4e-2}
_MOST_TOLERANCES = 4
_MOST_WORK = 2
# A phone executes so many in the time of about one launch. Matrices far smaller than a tile stay
# below it, and their count is mostly padding. They are reported apart, and do not fail.
_TOO_FEW_TO_MATTER = 2_000_000


@dataclass
class Run:
    results: list
    instructions: int


def generate(target, seed, size=1):
    dice = Dice(f"graph {target} {seed}")
    dtype = dice.pick("type", {"float16": 5, "float32": 5, "bfloat16": int("cuda" in target)})
    with Graph(dice, size) as graph:
        rows = graph.symbol("rows") if dice.one_in("symbolic rows", 2) else dice.pick("rows", _ROWS)
        leading = dice.pick("leading", [(rows,), (1, rows), (1, rows), (2, rows), (rows, 1), ()])
        shape = [*leading, dice.pick("k", WIDTHS)]
        x = graph.input(graph.normal(shape, dtype), shape)
        for _ in range(dice.pick("layers", {1: 5, 2: 3, 3: 1})):
            x = dice.pick("layer", LAYERS)(graph, x)
        graph.outputs.append(x)
    return graph


def check(target, seed):
    """What became of stock. It is an error if ours is wrong, far more work, or does not build."""
    dice = Dice(f"sizes {target} {seed}")
    sizes = [dice.pick("size", _ROWS[:4]), dice.pick("size", _ROWS[4:])]
    graphs = [generate(target, seed, size) for size in sizes]
    if [it.shape for it in graphs[0].arguments] == [it.shape for it in graphs[1].arguments]:
        graphs.pop()
    try:
        return compare(graphs, parse_target(target))
    except Exception as error:
        error.add_note(f"{target} graph {seed}, at sizes {sizes}: {graphs[0].dice}")
        raise


def compare(graphs, target):
    ours, stock = runs(graphs, target, enabled=True), None
    try:
        stock, outcome = runs(graphs, target, enabled=False), "right"
    except Exception as error:
        outcome = f"right, and stock raises {type(error).__name__}"
    for graph, our, their in zip(graphs, ours, stock or [None] * len(ours), strict=True):
        shapes = f"with {graph.arguments[0].shape} activations"
        tolerance = _tolerance(graph)
        error = _error(their, graph) if their else np.nan
        if is_stock_right := error <= _MOST_TOLERANCES * tolerance:
            tolerance = min(max(tolerance, 2 * error), _MOST_TOLERANCES * tolerance)
        elif their:
            outcome = "right, and stock is wrong"
        wrong = f"{shapes} the error is {_error(our, graph):.2g}, and stock's is {error:.2g}"
        assert _error(our, graph) <= tolerance, wrong
        for found, output in zip(our.results, graph.outputs, strict=True):
            assert_close(found, output.array, tolerance)
        if is_stock_right and our.instructions > _MOST_WORK * their.instructions:
            work = f"{shapes} we execute {our.instructions}, and stock {their.instructions}"
            assert our.instructions <= _TOO_FEW_TO_MATTER, work
            outcome = "right, but tiny and over twice stock's work"
    return outcome


def _tolerance(graph):
    return _TOLERANCES[graph.outputs[-1].dtype]


def _error(run, graph):
    pairs = zip(run.results, graph.outputs, strict=True)
    return np.max([relative_error(found, output.array) for found, output in pairs])


def runs(graphs, target, enabled):
    """These are the steps of `tvm.compile`, with the host code made for this machine."""
    with target, configure(enabled=enabled, strict=True), recorded_decisions():
        lowered = relax.get_default_pipeline(target)(graphs[0].builder.get())
        with open_device(target) as device, counting(target) as count, guarded_memory():
            main = relax.VirtualMachine(device.compile(lowered, target), device.tvm_device)["main"]
            found = []
            for graph in graphs:
                before = count()
                with device.explained_errors():
                    results = [it.numpy() for it in main(*map(device.tensor, graph.arguments))]
                found.append(Run(results, count() - before))
            return found
