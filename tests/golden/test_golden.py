"""Generated kernels, as they were when last reviewed. `make golden` writes them again."""

import os
import re
from pathlib import Path

import pytest
import tvm
from tvm import te, tirx

from dlight_ext.pipeline.block_scaled import BlockScaled
from dlight_ext.targets import parse_target
from dlight_ext.workloads import lowering
from dlight_ext.workloads.attention import AttentionWorkload
from dlight_ext.workloads.experts import ExpertsWorkload
from dlight_ext.workloads.formats import get_quantization
from dlight_ext.workloads.indexing import IndexWorkload
from tests.fused import fused
from tests.harness import linear, schedule
from tests.imported_attention import function_of, graph_of
from tests.kv_cache import append, split_rope
from tests.properties.graphs.attention import Variant


def integers():
    x, w = te.placeholder((24, 64), "int8", "x"), te.placeholder((32, 64), "int8", "w")
    k = te.reduce_axis((0, 64), "k")
    y = te.compute(
        (24, 32), lambda m, n: te.sum(x[m, k].astype("int32") * w[n, k].astype("int32"), k)
    )
    return te.create_prim_func([x, w, y])


def layer(format, rows, n=128, k=256, epilogue="none"):
    return linear(format, n, k, (rows,), epilogue).prim_func


def indexing(kernel, format):
    return IndexWorkload(kernel, get_quantization(format), 50, 64).prim_func


def attention(kind, target):
    return lambda: AttentionWorkload(kind, 4, 2, 32).prim_func(parse_target(target))


def imported(dtype):
    return lambda: function_of(graph_of(Variant("torch", "padding"), dtype, tokens=70))


HELPER = re.compile(r"^__device__ __forceinline__ [\w ]+ dlight_.*?^}\n", re.DOTALL | re.MULTILINE)
INT8, SORTS = {"activations": "int8"}, {"sort_from": 1000}
CASES = {
    "row_fused.cl": ("adreno", layer("q4f16_1", 2), {}),
    "nibbles.cl": ("adreno", layer("q4f16_1", 12, epilogue="bias"), {}),
    "row_fused_layer.cl": ("adreno", fused("q4f16_1", 128, 256, (1,)).prim_func, {}),
    "tiles.cl": ("adreno", layer("q8f16_1", 12), {}),
    "tiles_kn.cl": ("adreno", layer("q4f32_0", 12, k=100), {}),
    "tiles_int8.cl": ("adreno", layer("q4f16_1", 9), INT8),
    "integers.cl": ("adreno", integers, {}),
    "gather.cl": ("adreno", indexing("take", "q4f16_1"), {}),
    "scatter.cl": ("adreno", indexing("take_backward", "q0f32"), SORTS),
    "attention.cl": ("adreno", attention("ragged prefill", "adreno"), {}),
    "decode_attention.cl": ("adreno", attention("paged decode", "adreno"), {}),
    "imported_attention.cl": ("adreno", imported("float32"), {}),
    "imported_attention.cu": ("cuda", imported("float16"), {}),
    "rope.cl": ("adreno", lambda: split_rope(4, 2, 32), {}),
    "rope.cu": ("cuda", lambda: split_rope(4, 2, 32, rotary_dim=16), {}),
    "append.cl": ("adreno", lambda: append(2, 32), {}),
    "append.cu": ("cuda", lambda: append(2, 32), {}),
    "batched.cu": (
        "cuda",
        ExpertsWorkload(get_quantization("q4f16_1"), 64, 256, 5, 2, True).in_plain_loops,
        {},
    ),
    "attention.cu": ("cuda", attention("paged prefill", "cuda"), {}),
    "row_fused.cu": ("cuda", layer("q4f16_1", 8, k=16384), {}),
    "row_fused_layer.cu": ("cuda", fused("q4f16_1", 128, 512, (1,)).prim_func, {}),
    "row_fused_float32.cu": ("cuda", layer("q0f32", 2, k=100), {}),
    "row_fused_int8.cu": ("cuda", layer("q4f16_1", 1), INT8),
    "gemm.cu": ("cuda", layer("q4f16_1", 64, epilogue="bias"), {"stream_k": "on"}),
    "gemm_float32.cu": ("cuda", layer("q0f32", 32), {"stream_k": "off"}),
    "gemm_int8.cu": ("cuda", layer("q4f16_1", 64, n=4096, k=4096), {"stream_k": "off", **INT8}),
    "gemm_float8.cu": ("cuda:sm_89", lambda: BlockScaled(128, 256).linear(32), {"stream_k": "off"}),
    "integers.cu": ("cuda", integers, {}),
    "scatter.cu": ("cuda", indexing("take_backward", "q0f16"), {"scatter": "cached"}),
}


def source_of(target, func, options):
    scheduled, decision = schedule(func, target, sm_count=108, **options)
    assert decision.rule, decision.reason
    target = parse_target(target)
    mod = lowering.narrow_indices(tvm.IRModule({"main": scheduled}), target)
    with tvm.transform.PassContext(config={"tirx.disable_cse_tir": True}):
        source = tirx.build(mod, target).imports[0].inspect_source()
    # Of the preamble, only our own helpers, which TVM prints in no fixed order.
    helpers = sorted(set(HELPER.findall(source)))
    return "".join(helpers) + source[max(source.find('extern "C"'), 0) :]


@pytest.mark.parametrize("name", CASES)
def test_the_kernels_are_those_in_the_file(name):
    target, make, options = CASES[name]
    source, path = source_of(target, make(), options), Path(__file__).with_name(name)
    if os.environ.get("WRITE_GOLDEN"):
        path.write_text(source)
    assert source.splitlines() == path.read_text().splitlines()
