"""Which of a layer's operators become one function, and that the results stay right."""

import json

import numpy as np
import pytest
from tvm import relax

from dlight_ext import tir
from dlight_ext.options import configure
from dlight_ext.pipeline import positions
from dlight_ext.records import STOCK
from dlight_ext.rules.tuned import kernels_version
from dlight_ext.targets import parse_target, short_name
from dlight_ext.workloads import lowering
from dlight_ext.workloads.experts import ExpertsWorkload
from dlight_ext.workloads.formats import Unquantized, get_quantization
from tests.devices.cuda_kernels import needs_emulator
from tests.harness import Kernel, assert_close, checker, compile_for, linear
from tests.properties.dice import Dice
from tests.properties.graphs import cases, transformer
from tests.properties.graphs.builder import Graph


class Loaded(Dice):
    """It gives these answers, and to other questions the first that is offered."""

    def __init__(self, **answers):
        self._answers = answers
        super().__init__(0)

    def pick(self, name, options):
        key = name.replace("'s ", "_").replace("' ", "_").replace(" ", "_")
        return self._answers.get(key, next(iter(options)))

    def one_in(self, name, count):
        return self.pick(name, [False])


def graph_of(layer, rows=3, **answers):
    with Graph(Loaded(half=24, **answers), 5) as graph:
        shape = [1, graph.symbol(rows) if isinstance(rows, str) else rows, 64]
        graph.outputs.append(layer(graph, graph.input(graph.normal(shape, "float16"), shape)))
    return graph


def kernels_of(mod, target="adreno"):
    """The shape of each linear that `main` calls, and the name of any other function."""
    with parse_target(target) as target:
        passes = relax.pipeline.legalize_passes(target)
        for step in passes[: positions.scheduling_position(passes)]:
            mod = step(mod)
    calls = [it for it in tir.find(mod["main"], relax.Call) if tir.calls(it, "call_tir")]
    names = [it.args[0].name_hint for it in calls]
    return [
        compile_for(mod[name], target).decision.shape or name.rstrip("0123456789")
        for name in names
        if not relax.analysis.has_reshape_pattern(mod[name])
    ]


def assert_right(graph, target="adreno"):
    (run,) = cases.runs([graph], parse_target(target), enabled=True)
    for found, output in zip(run.results, graph.outputs, strict=True):
        assert_close(found, output.array, 3e-3)


@pytest.mark.parametrize("target", ["adreno", pytest.param("cuda:sm_80", marks=needs_emulator)])
def test_an_mlp_is_two_functions(target):
    graph = graph_of(transformer.gated_mlp, gate="gelu_tanh")
    found = kernels_of(graph.builder.get(), target)
    assert found == ["M=3 N=48 K=64, normalized, gated", "M=3 N=64 K=24"]
    assert_right(graph, target)


@pytest.mark.parametrize(
    ("answers", "joined"),
    [
        ({"norm_miss": "also an output"}, ", gated"),
        ({"norm_miss": "overwritten"}, ", gated"),
        ({"gate_miss": "also an output"}, ", normalized"),
        ({"gate_miss": "bias"}, ", normalized, gated"),
    ],
)
def test_what_is_needed_elsewhere_or_overwritten_stays_apart(answers, joined):
    graph = graph_of(transformer.gated_mlp, rows=2, **answers)
    assert f"M=2 N=48 K=64{joined}" in kernels_of(graph.builder.get())
    assert_right(graph)


@pytest.mark.parametrize(
    "answers", [{}, {"three_projections": True}, {"heads_miss": "reordered", "head_size": 20}]
)
def test_the_heads_norms_are_one_function(answers):
    graph = graph_of(transformer.head_norms, rows=2, **answers)
    assert [it for it in kernels_of(graph.builder.get()) if "M=" not in it] == ["head_norms"]
    assert_right(graph)


def test_the_option_switches_it_off():
    with configure(fusion=False):
        assert len(kernels_of(graph_of(transformer.gated_mlp).builder.get())) == 4


def test_a_linear_that_stock_measured_faster_on_stays_alone(tmp_path):
    mod = graph_of(transformer.gated_mlp).builder.get()
    plan = compile_for(
        linear(Unquantized("plain", "float16", "KN"), 48, 64, (1, 3)).prim_func(), "adreno"
    ).plan
    entry = {"target": short_name(plan.target), "device": "a phone", "stand_in": False}
    entry |= {"kernels": kernels_version(), "workload": plan.workload, "form": plan.form}
    entry |= {"rows": 3, "best": STOCK, "seconds": {STOCK: 1.0}, "failures": {}}
    (tmp_path / "records.json").write_text(
        json.dumps({"format": "dlight_ext records", "version": 1, "entries": [entry]})
    )
    with configure(records=tmp_path / "records.json"):
        assert "M=3 N=48 K=64" in kernels_of(mod)


def gated_experts(workload, rows):
    func, builder = workload.prim_func().without_attr("global_symbol"), relax.BlockBuilder()
    shapes = [[tir.constant(size) or rows for size in it.shape] for it in func.params]
    *types, result = map(relax.TensorType, shapes, (str(it.dtype) for it in func.params))
    params = [relax.Var(f"input{i}", it) for i, it in enumerate(types)]
    with builder.function("main", params):
        with builder.dataflow():
            name = builder.add_func(func.with_attr("op_pattern", 8), "experts")
            halves = builder.emit(relax.op.split(relax.call_tir(name, params, result), 2, 1))
            output = builder.emit_output(relax.op.nn.silu(halves[0]) * halves[1])
        builder.emit_func_output(output)
    return builder.get()


@pytest.mark.parametrize("is_one_token", [False, True])
@pytest.mark.parametrize("target", ["adreno", pytest.param("cuda:sm_80", marks=needs_emulator)])
def test_experts_are_gated(target, is_one_token):
    """With MLC-LLM's source, these are its own functions."""
    workload = ExpertsWorkload(get_quantization("q4f16_1"), 48, 96, 3, 2, is_one_token)
    rows, target = 2 if is_one_token else 23, parse_target(target)
    mod = lowering.fuse(gated_experts(workload, rows), target)
    (func,) = lowering.tir_functions(mod).functions.values()
    compiled = compile_for(func, target)
    assert "gated" in compiled.decision.shape
    arrays = workload.varied(2).arrays(np.random.default_rng(0), rows)
    gate, up = np.split(workload.reference(arrays), 2, 1)
    kernel = Kernel(func, target, compiled.decision.rule, as_mlc=True)
    found = kernel.run([*arrays[:-1], arrays[-1][:, :24].copy()])[-1]
    assert_close(found, gate / (1 + np.exp(-gate)) * up, 3e-3)
    assert checker(func, compiled.scheduled, target)(rows, 1).failure is None
