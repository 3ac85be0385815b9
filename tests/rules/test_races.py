"""Our kernels under the race detectors, as they are and with their synchronisation damaged.

The emulator's detector is on in every test. Oclgrind is slow, so OpenCL's kernels are listed here.
"""

import re
from typing import NamedTuple

import numpy as np
import pytest
import tvm

from dlight_ext.devices import cuda_compiler, oclgrind, open_device
from dlight_ext.errors import DeviceError
from dlight_ext.rules import BACKENDS
from dlight_ext.targets import parse_target
from dlight_ext.workloads.attention_calls import AttentionCall
from dlight_ext.workloads.cache_calls import CacheCall
from dlight_ext.workloads.experts import ExpertsWorkload
from dlight_ext.workloads.formats import get_quantization
from dlight_ext.workloads.indexing import IndexWorkload
from dlight_ext.workloads.kinds import Workload
from tests.devices.cuda_kernels import needs_emulator
from tests.harness import Kernel, assert_close, compile_for, linear, needs_oclgrind
from tests.imported_attention import function_of, graph_of
from tests.kv_cache import append, split_rope
from tests.properties.graphs.attention import Variant

Q4, F16 = get_quantization("q4f16_1"), get_quantization("q0f16")


class Case(NamedTuple):
    family: str
    workload: Workload
    rows: int
    options: dict = {}  # noqa: RUF012


def attention(target, *shape):
    return AttentionCall.of("attention", F16, shape, parse_target(target))


def scatter(format, strategy):
    workload = IndexWorkload("take_backward", get_quantization(format), 5, 6)
    return Case("Scatters", workload, 70, {"scatter": strategy})


INT8 = {"activations": "int8"}
OPENCL = {
    "row-fused": Case("ShortQueries", linear(Q4, 20, 300), 3),
    "row-fused, KN": Case("ShortQueries", linear("q4f16_0", 20, 300), 2),
    "nibbles": Case("NibbleTiles", linear(Q4, 20, 150, epilogue="bias"), 19),
    "nibbles, as stored": Case("NibbleTiles", linear("q4f16_0", 24, 192), 19),
    "tiles": Case("SharedTiles", linear(Q4, 20, 150, epilogue="bias"), 19),
    "tiles, KN": Case("SharedTiles", linear("q4f16_0", 20, 150), 19),
    "tiles, int8": Case("ByteTiles", linear(Q4, 20, 160), 19, INT8),
    "tiles, image": Case("ImageTiles", linear(Q4, 20, 150), 19),
    "experts": Case("ExpertTiles", ExpertsWorkload(Q4, 20, 96, 2), 23),
    "experts of a token": Case("EqualGroups", ExpertsWorkload(Q4, 20, 96, 3, 2, True), 2),
    "prefill": Case("RegisterAttention", attention("adreno", 1, 2, 1, 32), 70),
    "decode": Case("RegisterAttention", attention("adreno", 1, 4, 1, 32, 300), 2),
    "decode, split": Case("RegisterAttention", attention("adreno", 1, 2, 1, 8, 520), 1),
    "RoPE": Case("VectorRope", CacheCall.recognised(split_rope(4, 2, 32)), 3),
    "append": Case("VectorAppends", CacheCall.recognised(append(2, 16)), 5),
    "gather": Case("VectorGathers", IndexWorkload("take", Q4, 9, 96), 7),
    "scatter, direct": scatter("q0f32", "direct"),
    "scatter, cached": scatter("q0f16", "cached"),
    "scatter, sorted": scatter("q0f16", "sorted"),
}
CUDA = {
    "GEMM": Case("Gemms", linear(Q4, 128, 512), 64, {"stream_k": "off"}),
    "prefill": Case("TensorCoreAttention", attention("cuda", 1, 2, 1, 64), 200),
}


def scheduled(case, target):
    """A module with the family's kernels for these rows, and no others."""
    plan = compile_for(case.workload.prim_func(), target, **case.options).plan
    rows = plan.fixed_rows or case.rows
    default = next(route for _, last, route in plan.spans(plan.default_routes()) if rows <= last)
    routes = [default, *plan.alternatives(default)]
    route = next(it for it in routes if type(it.family).__name__ == case.family)
    return tvm.IRModule({"main": plan.build([route]).with_attr("global_symbol", "main")})


def check(case, device, library):
    arrays = case.workload.arrays(np.random.default_rng(0), case.rows)
    with device.explained_errors():
        tensors = [device.tensor(it) if isinstance(it, np.ndarray) else it for it in arrays]
        library["main"](*tensors)
    for position, expected in case.workload.expected(arrays).items():
        found, expected = np.nan_to_num([tensors[position].numpy(), expected], nan=-1)
        assert_close(found, expected, 1.2e-2 if case.options is INT8 else 3e-3)


def check_under_oclgrind(case):
    target = parse_target("adreno")
    device = open_device(target)
    library = device.compile(scheduled(case, target), target)
    with oclgrind.checking():
        check(case, device, library)


def test_every_opencl_family_is_listed():
    offered = {it.__name__ for chip in ("adreno", "mali") for it in BACKENDS[chip].families}
    assert {case.family for case in OPENCL.values()} == offered


@needs_oclgrind
@pytest.mark.parametrize("name", OPENCL)
def test_oclgrind_finds_nothing(name):
    check_under_oclgrind(OPENCL[name])


@needs_oclgrind
def test_oclgrind_finds_nothing_in_imported_attention():
    graph = graph_of(Variant("torch", "padding"), "float32", tokens=9, keys=35, head=8)
    query, key, value, mask = graph.arguments
    output = np.full((8, 9, 16), np.nan, np.float32)
    with oclgrind.checking():
        kernel = Kernel(function_of(graph), "adreno", "FlashAttention")
        found = kernel.run([query, key, value, mask, output])[-1]
    assert_close(found.reshape(2, 4, 9, 16).swapaxes(1, 2), graph.outputs[-1].array, 1e-6)


@needs_oclgrind
def test_oclgrind_misses_no_barrier(monkeypatch):
    launch = oclgrind.launch

    def without_the_first(name, source, *rest):
        launch(name, source.replace("barrier(CLK_LOCAL_MEM_FENCE);", "", 1), *rest)

    monkeypatch.setattr(oclgrind, "launch", without_the_first)
    with pytest.raises(DeviceError, match="data race at local memory"):
        check_under_oclgrind(OPENCL["row-fused"])


@needs_emulator
@pytest.mark.parametrize("name", CUDA)
def test_the_emulator_misses_no_barrier_and_no_wait(name):
    case, target = CUDA[name], parse_target("cuda:sm_80")
    device, mod = open_device(target), scheduled(case, target)

    def check_with(pattern, replacement):
        def to_ptx(source, arch):
            return re.sub(pattern, replacement, cuda_compiler.compile_ptx(source, arch))

        check(case, device, device.compile(mod, target, to_ptx))

    check_with("", "")
    for damage in (
        (r"bar\.sync\s+0;", ""),
        (r"cp\.async\.wait_group\s+(\d+)", lambda it: f"cp.async.wait_group {int(it[1]) + 1}"),
    ):
        with pytest.raises(DeviceError, match="race: a shared"):
            check_with(*damage)
