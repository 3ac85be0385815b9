"""Graphs as MLC-LLM writes its float8 models, without MLC-LLM."""

import numpy as np
import pytest
from tvm import relax, tirx

import dlight_ext
from dlight_ext import tir
from dlight_ext.options import Options
from dlight_ext.pipeline.float8_models import prepare_float8
from dlight_ext.targets import parse_target
from tests.devices.cuda_kernels import needs_emulator
from tests.harness import Kernel

E4M3 = "float8_e4m3fn"


def prepared(types, body, target):
    builder, params = relax.BlockBuilder(), [relax.Var("p", relax.TensorType(*it)) for it in types]
    with builder.function("main", params):
        with builder.dataflow():
            result = builder.emit_output(body(*params))
        builder.emit_func_output(result)
    with parse_target(target):
        return prepare_float8(builder.get(), Options(strict=True))


def test_a_linear_does_not_take_the_next_one_s_cast_into_its_epilogue():
    def mlp(x, w):
        up = relax.op.matmul(x, w, out_dtype="float32").astype("float16")
        return relax.op.nn.relu(up).astype(E4M3)

    mod = prepared([((3, 64), E4M3), ((64, 32), E4M3)], mlp, "cuda:sm_89")
    found = {it.rule: it for it in dlight_ext.explain(mod, "cuda:sm_89")}
    assert "relu" in found["CudaMatmul"].function and found[None].function.startswith("cast")


@needs_emulator
def test_before_sm_89_a_value_past_the_calibrated_range_saturates_as_it_does_there():
    mod = prepared([((5,), "float16"), ((1,), E4M3)], lambda x, _: x.astype(E4M3), "cuda:sm_80")
    (func,) = (it for it in mod.functions.values() if isinstance(it, tirx.PrimFunc))
    x = np.array([1.5, 500, -np.inf, -449, np.nan], np.float16)
    found = Kernel(func, "cuda:sm_80", None).run([x, np.ones(5, E4M3)])[-1]
    np.testing.assert_array_equal(found.astype("f4"), [1.5, 448, -448, -448, np.nan])


@pytest.mark.parametrize(("arch", "is_taken"), [(80, True), (70, False)])
def test_a_call_of_triton_is_replaced_only_if_the_rules_build_it(arch, is_taken):
    def call(*operands):
        settings = [tirx.IntImm("int64", it) for it in (40, 256, 128, 128, 64, 128, 128, 32, 4, 3)]
        arguments = [*operands, *settings, *map(tir.ir.StringImm, (E4M3, "bfloat16"))]
        result = relax.TensorType((3, 40), "bfloat16")
        return relax.call_dps_packed("mlc.triton.w8a8_block_fp8_matmul", arguments, result)

    types = [((3, 256), E4M3), ((40, 256), E4M3), ((3, 2), "float32"), ((1, 2), "float32")]
    mod = prepared(types, call, f"cuda:sm_{arch}")
    assert ("block_scaled_matmul" in mod) == is_taken == ("mlc.triton" not in mod.script())
