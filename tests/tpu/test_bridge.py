"""Whole functions in JAX, against NumPy or against TVM's own code for the CPU."""

import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import jax
import numpy as np
import pytest
import tvm
from tvm import relax, te, tirx
from tvm.relax import op

import dlight_ext
from dlight_ext.errors import InputError
from dlight_ext.tpu import CallThroughJax, bridge, to_jax
from dlight_ext.workloads.formats import get_quantization
from dlight_ext.workloads.llama.kernels import embedding
from tests.harness import assert_close, linear
from tests.tpu.support import mosaic_kernels, tpu_text

M = tirx.Var("m", "int64")
ROOT = Path(__file__).parents[2]


def module(body, *types):
    builder = relax.BlockBuilder()
    params = [relax.Var(f"in{i}", relax.TensorType(*ty)) for i, ty in enumerate(types)]
    with builder.function("main", params):
        builder.emit_func_output(builder.emit(body(*params)))
    return builder.finalize()


def in_vm(mod, *inputs):
    machine = relax.VirtualMachine(tvm.compile(mod, "llvm"), tvm.cpu())
    return machine["main"](*map(tvm.runtime.tensor, inputs))


def normal(*shape):
    return np.random.default_rng(shape).standard_normal(shape, np.float32)


def test_operators_match_tvm_at_each_size():
    def body(x, ids):
        heads = op.permute_dims(op.reshape(x, [M, 3, 4]), [1, 0, 2])
        whole = op.astype(x * relax.const(9.0), "int32")
        return relax.Tuple(
            [
                op.nn.softmax(op.tril(op.matmul(heads, op.permute_dims(heads, [0, 2, 1])))),
                op.concat([op.nn.gelu(x), op.flip(x, 1), op.split(x, 2, 1)[1]], 1),
                op.nn.rms_norm(x, relax.const(normal(12)), -1),
                op.take(x, ids, 1, mode="clip"),
                op.repeat(op.strided_slice(x, [1], [1], [12], [3]), 2, 1),
                op.reshape(op.permute_dims(x), [M * 2, 6]),
                op.min(x, 0) + op.prod(x, 0) + op.mean(x),
                op.divide(whole, relax.const(4)) + op.floor_mod(whole, relax.const(4)),
                op.round(op.astype(whole, "float32") / relax.const(2.0)),
                op.where(x > relax.const(0.0), op.sqrt(x), op.nn.silu(x)),
                op.broadcast_to(op.astype(op.arange(0, M, 1, "int32"), "float32"), [2, M]),
            ]
        )

    mod = module(body, ([M, 12], "float32"), ([2, 2], "int32"))
    ids = np.array([[3, 40], [-2, 11]], np.int32)
    machine, function = relax.VirtualMachine(tvm.compile(mod, "llvm"), tvm.cpu()), to_jax(mod)
    for x in (normal(5, 12), normal(1, 12)):
        expected = machine["main"](*map(tvm.runtime.tensor, (x, ids)))
        for found, wanted in zip(jax.jit(function)(x, ids), expected, strict=True):
            np.testing.assert_allclose(found, wanted.numpy(), rtol=1e-4, atol=1e-5, strict=True)


def test_moving_data_needs_no_gather():
    def body(x):
        heads = op.permute_dims(op.reshape(x, [M, 3, 4]), [1, 0, 2])
        return op.reshape(op.concat([heads, op.split(heads, 2, 2)[1]], 2), [M * 9, 2])

    assert "stablehlo.gather" not in tpu_text(
        to_jax(module(body, ([1, M, 12], "float32"))), [normal(1, 5, 12)]
    )


def test_an_embedding_decodes_only_the_rows_it_gathers():
    table = get_quantization("q4f16_1")
    stored, ids = table.quantize(normal(50, 64)), np.array([49, 0, 7], np.int32)
    func = embedding(table, 50, 64)
    assert_close(np.asarray(to_jax(func)(*stored, ids)), table.reference(stored, 64)[ids], 1e-3)
    assert "50x64x" not in tpu_text(to_jax(func), [*stored, ids])
    assert "gather" in dlight_ext.explain(func, "tpu:v6e")[0].reason


def test_prepare_converts_the_weights_once_and_keeps_no_copy():
    workload = linear("q4f16_1", 72, 128, epilogue="bias", symbolic_n=True)
    words, scales, _, bias, _ = workload.arrays(np.random.default_rng(0), 1)
    prepared = to_jax(workload.prim_func()).prepare(words, scales, None, bias)
    assert sorted(str(it.dtype) for it in jax.tree.leaves(prepared)) == [
        "float16",
        "float32",
        "int4",
    ]
    for call, m in ((prepared, 3), (lambda x: jax.jit(lambda f, x: f(x))(prepared, x), 9)):
        x = normal(1, m, 128).astype("float16")
        assert_close(np.asarray(call(x)), workload.reference([words, scales, x, bias, None]), 6e-3)
    assert prepared(np.zeros((1, 0, 128), "float16")).shape == (1, 0, 72)


def test_auto_leaves_float_weights_to_xla_and_explain_agrees():
    for name, rule in (("q0f16", None), ("q4f16_1", "PallasWeightOnly")):
        workload = linear(name, 128, 128)
        inputs = workload.arrays(np.random.default_rng(0), 4)[:-1]
        assert mosaic_kernels(workload.prim_func(), inputs) == (rule is not None)
        assert dlight_ext.explain(workload.prim_func(), "tpu:v5e")[0].rule == rule
    assert mosaic_kernels(workload.prim_func(), inputs, enabled=False) == 0
    (decision,) = dlight_ext.explain(workload.prim_func(), "tpu", activations="int8")
    assert "activations stay native" in decision.reason


def test_64_bit_values_are_never_narrowed():
    big = np.array([2**40 + 1], np.int64)
    doubled = to_jax(module(lambda x: x + x, ([M], "int64")))
    for function in (doubled, jax.jit(doubled)):
        with pytest.raises(InputError, match=r"main in JAX: in0 is int64.*jax_enable_x64"):
            function(big)
    with jax.enable_x64(True):
        assert doubled(big)[0] == 2**41 + 2

    x = te.placeholder((1,), "int32")
    square = te.compute((1,), lambda i: (x[i].astype("int64") * x[i] // 2**20).astype("int32"))
    with pytest.raises(InputError, match="computes in int64"):
        to_jax(te.create_prim_func([x, square]))(np.array([2**20], np.int32))


def test_64_bit_constants_need_no_x64():
    big, table = np.arange(8) + 2**40, normal(8, 4)

    def body(x, ids):
        places = relax.const(big[::-1].copy(), "int64") - relax.const(2**40 + 8, "int64")
        is_negative = relax.op.less(places, relax.const(0, "int64"))  # As ONNX's Gather asks.
        places = relax.op.where(is_negative, places + relax.const(8, "int64"), places)
        rows = relax.op.take(relax.const(table), relax.op.take(places, ids, 0), 0)
        positions = relax.op.take(relax.const(table), relax.op.arange(1, 4, dtype="int64"), 0)
        return x * relax.op.astype(relax.const(0.1, "float64"), "float32") + rows + positions

    function = to_jax(module(body, ([3, 4], "float32"), ([3], "int32")))
    x, ids = normal(3, 4), np.array([7, 0, 2], np.int32)
    prepared = function.prepare(None, ids)
    for found in (function(x, ids), jax.jit(lambda call: call(x))(prepared)):
        assert_close(np.asarray(found), 0.1 * x + table[7 - ids] + table[1:4], 1e-6)

    def too_large(ids):
        return relax.op.astype(relax.op.take(relax.const(big, "int64"), ids, 0), "float32")

    for body in (too_large, lambda ids: relax.op.astype(ids, "int64")):
        with pytest.raises(InputError, match=r"int64.*jax_enable_x64"):
            to_jax(module(body, ([3], "int32")))(ids)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (lambda x: op.unique(x), r"main in JAX: it calls .*\.unique"),
        (lambda x: relax.call_dps_packed("mine", [x], x.ty), "the external function mine"),
        (lambda x: op.argmax(x), "argmax in JAX: block .* is not a single assignment"),
    ],
)
def test_other_constructs_are_named(body, message):
    with pytest.raises(InputError, match=message):
        to_jax(module(body, ([4], "float32")))


def test_a_scalar_parameter_is_static():
    count, x = tirx.Var("count", "int32"), te.placeholder((4,))
    function = to_jax(te.create_prim_func([x, count, te.compute((count,), lambda i: x[i % 4])]))
    np.testing.assert_array_equal(function(normal(4), 6), np.resize(normal(4), 6))
    with pytest.raises(InputError, match="count must be a plain int32 number"):
        jax.jit(function)(normal(4), 6)
    with pytest.raises(InputError, match="does not fit in int32"):
        function(normal(4), np.int64(2**32 + 5))


def test_a_bfloat16_scalar_divides_as_a_float():
    factor, x = tirx.Var("factor", "bfloat16"), te.placeholder((1,), "bfloat16")
    y = te.compute((1,), lambda i: x[i] * (factor / tirx.const(2, "bfloat16")))
    assert to_jax(te.create_prim_func([x, factor, y]))(np.ones(1, "bfloat16"), 3.0)[0] == 1.5


@pytest.mark.parametrize("dtype", ["uint8", "int8"])
def test_byte_indices_into_a_longer_table(dtype):
    table, ids = te.placeholder((300, 2)), te.placeholder((2,), dtype)
    func = te.create_prim_func([table, ids, te.compute((2,), lambda i: table[ids[i], i])])
    found = to_jax(func)(normal(300, 2), np.array([100, 120], dtype))
    np.testing.assert_array_equal(found, normal(300, 2)[[100, 120], [0, 1]])


@pytest.mark.parametrize(("chosen", "updates"), [(None, ["cpu"]), ("tpu,cpu", [])])
def test_jax_is_kept_from_loading_libtpu_without_a_tpu(monkeypatch, chosen, updates):
    seen = []
    config = SimpleNamespace(values={"jax_platforms": chosen}, update=lambda _, it: seen.append(it))
    monkeypatch.setattr(bridge, "require", lambda *_: SimpleNamespace(config=config))
    monkeypatch.setenv("TPU_LIBRARY_PATH", "unused")
    to_jax(module(op.negative, ([4], "float32")), True, target="tpu:v6e")
    assert seen == updates


def test_an_unknown_intrinsic_is_named():
    x = te.placeholder((4,), "uint32")
    func = te.create_prim_func([x, te.compute((4,), lambda i: tirx.popcount(x[i]))])
    with pytest.raises(InputError, match=r"ones in JAX: it uses \w+\.popcount"):
        to_jax(func.with_attr("global_symbol", "ones"))


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ([normal(2, 4)], r"takes 2 inputs \(in0, in1\), and got 1"),
        ([normal(2, 4), normal(3, 4)], r"in1 has the shape \(3, 4\), not \(m=2, 4\)"),
        ([normal(2, 4), normal(2)], r"in1 has the shape \(2,\)"),
        ([normal(2, 4), np.ones((2, 4))], "in1 is float64, not float32"),
        ([normal(2, 4), None], "in1 is a NoneType"),
    ],
)
def test_wrong_inputs_are_named(inputs, message):
    with pytest.raises(InputError, match=message):
        to_jax(module(op.add, *[([M, 4], "float32")] * 2))(*inputs)


def test_the_vm_calls_a_kernel_through_dlpack():
    workload = linear("q4f16_1", 72, 64, ("m",))
    func, builder = workload.prim_func().without_attr("global_symbol"), relax.BlockBuilder()
    types = [([72, 8], "uint32"), ([72, 2], "float16"), ([M, 64], "float16")]
    params = [relax.Var(f"in{i}", relax.TensorType(*ty)) for i, ty in enumerate(types)]
    with builder.function("main", params):
        result = relax.TensorType([M, 72], "float16")
        y = builder.emit(relax.call_tir(builder.add_func(func, "linear"), params, result))
        builder.emit_func_output(builder.emit(op.negative(y)))
    mod = CallThroughJax()(builder.finalize())
    assert [name.name_hint for name in mod.functions] == ["main"]
    arrays = workload.arrays(np.random.default_rng(0), 5)
    assert_close(in_vm(mod, *arrays[:-1]).numpy(), -workload.reference(arrays), 6e-3)


def python(*arguments):
    done = subprocess.run(
        [sys.executable, *arguments], capture_output=True, text=True, check=False, timeout=300
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_sharding_example():
    assert "2 shards of (8, 128) match" in python(ROOT / "examples" / "tpu_sharded_linear.py")


WITHOUT_JAX = """
import sys
sys.modules["jax"] = None
import dlight_ext
from dlight_ext.cli.main import main
sys.stderr = sys.stdout
for command in ("explain", "inspect", "bench"):
    print("status", main([command, "--target", "tpu", "--shape", "4,64,64"]))
for call in (dlight_ext.tpu.to_jax, dlight_ext.tpu.CallThroughJax):
    try:
        call(None)
    except dlight_ext.DlightExtError as error:
        print(error)
"""


def test_without_jax_explain_works_and_the_rest_names_the_extra():
    output = python("-c", WITHOUT_JAX)
    assert "PallasWeightOnly" in output
    assert (output.count("status 0"), output.count("install the 'tpu' extra")) == (1, 4)
