"""A whole graph gets the right answer, for no more than twice stock's instructions.

`make fuzz` runs hundreds more of them.
"""

import itertools
import re

import pytest
from tvm import relax, tirx

from dlight_ext import tir
from dlight_ext.targets import parse_target
from tests.devices.cuda_kernels import needs_emulator
from tests.properties.dice import Dice
from tests.properties.graphs import cases
from tests.properties.graphs.builder import Graph
from tests.properties.graphs.layers import LAYERS


def first_seed(target, layer, *traits):
    def fits(seed):
        chosen = cases.generate(target, seed).dice.chosen
        return chosen["layer"] == [layer] and all(it in chosen for it in traits)

    return next(filter(fits, itertools.count()))


@pytest.mark.parametrize(
    ("target", "wanted"),
    [
        ("adreno", ["constant_linear"]),
        ("android", ["product_of_bytes"]),
        ("mali", ["shared_weights"]),
        pytest.param("cuda:sm_80", ["in_place"], marks=needs_emulator),
        pytest.param("cuda:sm_86", ["linear", "symbolic rows", "codes"], marks=needs_emulator),
    ],
)
def test_a_sample_of_graphs(target, wanted):
    assert cases.check(target, first_seed(target, *wanted)).startswith("right")


@pytest.mark.parametrize("target", ["adreno", "cuda:sm_80", "cuda:sm_90a"])
@pytest.mark.parametrize("rows", [13, 600, "m"])
def test_no_plan_takes_the_end_of_int32_for_a_symbolic_size(target, rows):
    m, k = tirx.Var("m", "int64") if rows == "m" else rows, tirx.Var("k", "int64")
    x, w = (
        relax.Var(name, relax.TensorType(it, "float16"))
        for name, it in (("x", [m, k]), ("w", [k, 4096]))
    )
    builder = relax.BlockBuilder()
    with builder.function("main", [x, w]):
        builder.emit_func_output(builder.emit(relax.op.matmul(x, w)))
    with parse_target(target) as chip:
        script = relax.get_default_pipeline(chip)(builder.get())["main"].script()
    planned = re.findall(r"alloc_storage\(R.shape\(\[(\d+)\]", script)
    assert "alloc_storage" in script and max(map(int, planned), default=0) < 64e6


def test_every_layer_is_generated_and_no_module_depends_on_the_sizes_it_runs_at():
    layers = set()
    for seed in range(60):
        small, large = (cases.generate("adreno", seed, size) for size in (2, 9))
        assert tir.same(small.builder.get(), large.builder.get())
        layers.update(small.dice.chosen["layer"])
    assert layers == {it.__name__ for it in LAYERS}


def product():
    with Graph(Dice(0), 1) as graph:
        x, matrix = (graph.input(graph.normal(it, "float32")) for it in ([8, 64], [64, 32]))
        graph.outputs.append(x @ matrix)
    return graph


def test_opencl_s_count_is_a_few_operations_for_each_multiply_add():
    (run,) = cases.runs([product()], parse_target("adreno"), enabled=False)
    assert 2 <= run.instructions / (8 * 64 * 32) <= 30


@pytest.mark.parametrize(
    ("factor", "work", "failure"), [(1.001, 1, "the error is"), (1, 2.1, "we execute")]
)
def test_a_wrong_result_or_twice_the_work_fails(monkeypatch, factor, work, failure):
    graph = product()
    right = graph.outputs[0].array
    sides = {True: cases.Run([right * factor], work * 10**7), False: cases.Run([right], 10**7)}
    monkeypatch.setattr(cases, "runs", lambda *_, enabled: [sides[enabled]])
    with pytest.raises(AssertionError, match=failure):
        cases.compare([graph], parse_target("adreno"))
