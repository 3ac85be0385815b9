"""The smallest model that needs all of a device: the VM, weights and the paged KV cache."""

import functools
import tempfile
from pathlib import Path

import numpy as np
import tvm
from tvm import relax, tirx
from tvm.contrib import tvmjs
from tvm.relax.frontend.nn.llm.kv_cache import RopeMode, TIRPagedKVCache
from tvm.s_tir import dlight

from dlight_ext.devices import open_device
from dlight_ext.workloads import lowering
from tests.devices.kernels import ADRENO

SIZE = 64


def write_tensor_cache(folder, arrays):
    """Write each array to a shard of its own."""
    tvmjs.dump_tensor_cache(arrays, str(folder), "raw", shard_cap_mb=1e-6, show_progress=False)


def _add_cache(builder):
    page_size = tirx.Var("page_size", "int64")
    with builder.function("cache", [relax.Var("page", relax.ShapeType([page_size]))]):
        cache = TIRPagedKVCache(
            attn_kind="mha",
            max_batch_size=1,
            max_total_seq_len=64,
            prefill_chunk_size=32,
            page_size=page_size,
            support_sliding_window=0,
            layer_partition=relax.ShapeExpr([0, 1]),
            num_hidden_layers=1,
            num_attention_heads=1,
            num_key_value_heads=1,
            qk_head_dim=SIZE,
            v_head_dim=SIZE,
            mla_original_qk_head_dim=0,
            mla_original_v_head_dim=0,
            rope_mode=RopeMode.NONE,
            rope_scale=1,
            rope_theta=10000,
            rope_scaling={},
            rope_ext_factors=relax.prim_value(0),
            rotary_dim=SIZE,
            enable_disaggregation=False,
            dtype="float32",
            target=ADRENO,
        )
        builder.emit_func_output(cache._expr)


def _add_attention(builder):
    length = tirx.Var("length", "int64")
    x = relax.Var("x", relax.TensorType([length, 3, SIZE], "float32"))
    cache = relax.Var("cache", relax.AnyType())
    weights = relax.Var("weights", relax.TupleType([relax.TensorType([SIZE], "float32")] * 2))
    with builder.function("attend", [x, cache, weights]):
        qkv = builder.emit(x * weights[0] + weights[1])
        attention = relax.call_dps_packed(
            "vm.builtin.attention_kv_cache_attention_with_fused_qkv",
            [cache, relax.prim_value(0), relax.prim_value(SIZE**-0.5), qkv],
            relax.TensorType([length, 1, SIZE], "float32"),
        )
        builder.emit_func_output(builder.emit(attention))


@functools.cache
def _library():
    builder = relax.BlockBuilder()
    with ADRENO:
        _add_cache(builder)
        _add_attention(builder)
        mod = lowering.fuse(builder.finalize(), ADRENO)
        mod = dlight.ApplyDefaultSchedule(dlight.gpu.Fallback())(mod)
    # MLC-LLM sets this for Android.
    mod = lowering.lower(mod, ADRENO).with_attr("system_lib_prefix", "model_")
    with tempfile.TemporaryDirectory() as folder:
        open_device(ADRENO).export(mod, ADRENO, Path(folder) / "model.so")
        return (Path(folder) / "model.so").read_bytes()


def check_attention_model(device, folder):
    """Prefill 19 tokens, decode one, and compare with causal attention in float64."""
    rng = np.random.default_rng(0)
    x = rng.standard_normal((20, 3, SIZE)).astype("float32")
    bias, gain, unused = rng.standard_normal((3, SIZE)).astype("float32")
    write_tensor_cache(folder, {"bias": bias, "unused": unused, "gain": gain})
    (folder / "model.so").write_bytes(_library())

    weights = device.load_weights(folder, ["gain", "bias"])
    vm = relax.VirtualMachine(device.load(folder / "model.so"), device.tvm_device)
    cache = vm["cache"](device.shape([16]))
    device.function("vm.builtin.kv_state_add_sequence")(cache, 0)
    outputs = []
    for tokens in (x[:19], x[19:]):
        begin = device.function("vm.builtin.kv_state_begin_forward")
        begin(cache, device.shape([0]), device.shape([len(tokens)]))
        outputs.append(vm["attend"](device.tensor(tokens), cache, weights).numpy())
        device.function("vm.builtin.kv_state_end_forward")(cache)

    q, k, v = (x.astype("float64") * gain + bias).transpose(1, 0, 2)
    scores = np.tril(np.exp(q @ k.T * SIZE**-0.5))
    expected = scores / scores.sum(axis=1, keepdims=True) @ v
    np.testing.assert_allclose(np.concatenate(outputs)[:, 0], expected, atol=1e-4)
    assert tvm.get_global_func("vm.builtin.tensor_cache.get")("gain") is None
