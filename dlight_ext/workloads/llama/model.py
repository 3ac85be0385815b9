"""The model as a Relax module, with the functions and metadata of an MLC-LLM library."""

import json
from collections.abc import Callable
from typing import Any

import tvm
from tvm import relax, te, topi
from tvm.relax.frontend.nn.llm.kv_cache import RopeMode, TIRPagedKVCache
from tvm.target import Target

from dlight_ext.tir import tirx
from dlight_ext.workloads import linear_op
from dlight_ext.workloads.formats import Quantization
from dlight_ext.workloads.formats.base import Size
from dlight_ext.workloads.formats.stored import without_order
from dlight_ext.workloads.llama import kernels
from dlight_ext.workloads.llama.config import LlamaConfig
from dlight_ext.workloads.llama.weights import EMBEDDING, LM_HEAD, PART, list_weights, qkv_name

# Longer prompts are prefilled in pieces. It bounds the memory that is planned for activations.
PREFILL_CHUNK = 1024
_KV_CACHE_SIZES = (
    "max_batch_size",
    "max_total_seq_len",
    "prefill_chunk_size",
    "page_size",
    "support_sliding_window",
)
# Keeps FuseOps away from functions that are fused already.
_OPAQUE = {"op_pattern": 8}


def build_module(
    config: LlamaConfig, quantization: Quantization, target: Target, scoring: bool = False
) -> tvm.IRModule:
    """`embed`, `prefill`, `decode`, `create_tir_paged_kv_cache` and `_metadata`, unlowered.

    With `scoring`, `prefill` gives the logits of every position, and there is no `decode`.
    """
    model = ModelBuilder(config, quantization, target)
    with target:
        model.add_embed()
        model.add_forward("prefill", tirx.Var("seq_len", "int64"), last_only=not scoring)
        if not scoring:
            model.add_forward("decode", 1)
        model.add_kv_cache()
        model.add_metadata()
    return model.builder.finalize()


class ModelBuilder:
    """Adds the model's functions to `builder`, one at a time."""

    def __init__(self, config: LlamaConfig, quantization: Quantization, target: Target) -> None:
        self.builder = relax.BlockBuilder()
        self._config, self._quantization, self._target = config, quantization, target
        self._weights = {weight.name: weight for weight in list_weights(config, quantization)}
        self._chunk = min(PREFILL_CHUNK, config.context)

    def add_embed(self) -> None:
        length = tirx.Var("seq_len", "int64")
        tokens = relax.Var("tokens", relax.TensorType([length], "int32"))
        self._add_function("embed", [tokens], lambda: self._embed(tokens))

    def add_forward(self, name: str, length: Size, last_only: bool = False) -> None:
        shape = [1, length, self._config.hidden]
        x = relax.Var("embedded", relax.TensorType(shape, self._quantization.dtype))
        cache = relax.Var("kv_cache", relax.AnyType())
        self._add_function(
            name, [x, cache], lambda: relax.Tuple([self._forward(x, cache, last_only), cache])
        )

    def add_kv_cache(self) -> None:
        config = self._config
        sizes = {name: tirx.Var(name, "int64") for name in _KV_CACHE_SIZES}
        params = [relax.Var(f"{name}_", relax.ShapeType([size])) for name, size in sizes.items()]
        with self.builder.function("create_tir_paged_kv_cache", params):
            cache = TIRPagedKVCache(
                attn_kind="mha",
                **sizes,
                layer_partition=relax.ShapeExpr([0, config.layers]),
                num_hidden_layers=config.layers,
                num_attention_heads=config.heads,
                num_key_value_heads=config.kv_heads,
                qk_head_dim=config.head_dim,
                v_head_dim=config.head_dim,
                mla_original_qk_head_dim=0,
                mla_original_v_head_dim=0,
                rope_mode=RopeMode.NORMAL,
                rope_scale=1,
                rope_theta=config.rope_theta,
                rope_scaling=config.rope_scaling,
                rope_ext_factors=relax.prim_value(0),
                rotary_dim=config.head_dim,
                enable_disaggregation=False,
                dtype=self._quantization.dtype,
                target=self._target,
            )
            self.builder.emit_func_output(cache._expr)

    def add_metadata(self) -> None:
        names = [tensor.name for weight in self._weights.values() for tensor in weight.stored()]
        metadata = {
            "prefill_chunk_size": self._chunk,
            "params": [{"name": name} for name in names],
        }
        with self.builder.function("_metadata", []):
            self.builder.emit_func_output(tvm.ir.StringImm(json.dumps(metadata)))

    def _add_function(self, name: str, inputs: list[relax.Var], body: Callable[[], Any]) -> None:
        """Add a function whose last parameter is the tuple of all weights."""
        self._name = name
        self._vocab = tirx.Var("vocab_size", "int64")
        tensors = [t for w in self._weights.values() for t in w.stored(self._rows(w.name))]
        self._positions = {tensor.name: index for index, tensor in enumerate(tensors)}
        types = [relax.TensorType(tensor.shape, tensor.dtype) for tensor in tensors]
        self._params = relax.Var("params", relax.TupleType(types))
        attrs: dict[str, Any] = {
            "num_input": len(inputs),
            "tir_var_upper_bound": {"seq_len": self._chunk},
            "tir_non_negative_var": ["vocab_size"],
            "relax.memory_plan_dynamic_func_output": True,
        }
        with self.builder.function(name, [*inputs, self._params], attrs):
            with self.builder.dataflow():
                output = self.builder.emit_output(body())
            self.builder.emit_func_output(output)

    def _rows(self, name: str) -> Size:
        """MLC-LLM leaves the vocabulary's size symbolic, except in Qwen2."""
        symbolic = name in (EMBEDDING, LM_HEAD) and self._config.model_type != "qwen2"
        return self._vocab if symbolic else self._weights[name].rows

    def _stored(self, name: str) -> list[relax.Var]:
        return [
            self.builder.emit(relax.TupleGetItem(self._params, self._positions[tensor.name]))
            for tensor in self._weights[name].stored()
        ]

    def _embed(self, tokens: relax.Var) -> relax.Call:
        config, length = self._config, tokens.ty.shape[0]
        rows = self._rows(EMBEDDING)
        rows = rows if isinstance(rows, int) else tirx.Var("vocab_size", "int64")
        func = kernels.embedding(self._weights[EMBEDDING].format, rows, config.hidden)
        return relax.call_tir(
            self.builder.add_func(
                func.without_attr("global_symbol").with_attrs(_OPAQUE), "embed_tokens"
            ),
            [*self._stored(EMBEDDING), tokens],
            relax.TensorType([length, config.hidden], self._quantization.dtype),
        )

    def _forward(self, x: relax.Var, cache: relax.Var, keeps_last_row: bool) -> relax.Var:
        for index in range(self._config.layers):
            x = self._layer(index, x, cache)
        x = self._norm("model.norm", x)
        return self._logits(self.builder.emit_te(kernels.last_row, x) if keeps_last_row else x)

    def _layer(self, index: int, x: relax.Var, cache: relax.Var) -> relax.Var:
        layer, emit = f"model.layers.{index}.", self.builder.emit
        qkv = layer + qkv_name(self._config)
        bias = self._stored(f"{qkv}.bias")[0] if self._config.qkv_bias else None
        projected = self._linear(qkv, self._norm(f"{layer}input_layernorm", x), bias)
        x = self._add_linear(f"{layer}self_attn.o_proj", self._attend(index, projected, cache), x)
        normed = self._norm(f"{layer}post_attention_layernorm", x)
        halves = emit(relax.op.split(self._linear(f"{layer}mlp.gate_up_proj", normed), 2, axis=2))
        gated = emit(relax.op.multiply(relax.op.nn.silu(halves[0]), halves[1]))
        return self._add_linear(f"{layer}mlp.down_proj", gated, x)

    def _norm(self, name: str, x: relax.Var) -> relax.Var:
        (gain,) = self._stored(f"{name}.weight")
        return self.builder.emit(relax.op.nn.rms_norm(x, gain, -1, self._config.norm_eps))

    def _attend(self, index: int, qkv: relax.Var, cache: relax.Var) -> relax.Var:
        config, length, emit = self._config, qkv.ty.shape[1], self.builder.emit
        heads, size = config.heads, config.head_dim
        by_head = emit(relax.op.reshape(qkv, [length, heads + 2 * config.kv_heads, size]))
        attention = relax.call_dps_packed(
            "vm.builtin.attention_kv_cache_attention_with_fused_qkv",
            [cache, relax.prim_value(index), relax.prim_value(size**-0.5), by_head],
            relax.TensorType([length, heads, size], self._quantization.dtype),
        )
        return emit(relax.op.reshape(emit(attention), [1, length, heads * size]))

    def _add_linear(self, name: str, x: relax.Var, residual: relax.Var) -> relax.Var:
        if _residual_is_epilogue(self._config, self._quantization, self._target):
            return self._linear(name, x, residual)
        return self.builder.emit(relax.op.add(self._linear(name, x), residual))

    def _logits(self, x: relax.Var) -> relax.Var:
        # MLC-LLM sums a tied lm_head in float32, and casts the result of an untied one.
        tied = self._config.tied_embeddings
        return self._linear(EMBEDDING if tied else LM_HEAD, x, None, "float32" if tied else None)

    def _linear(
        self,
        name: str,
        x: relax.Var,
        addend: relax.Var | None = None,
        accumulator: str | None = None,
    ) -> relax.Var:
        if name not in self._weights:
            parts = [self._linear(it, x) for it in self._weights if it.startswith(name + PART)]
            y = self.builder.emit(relax.op.concat(parts, axis=-1))
            return y if addend is None else self.builder.emit(relax.op.add(y, addend))
        weight_format, is_head = self._weights[name].format, name in (EMBEDDING, LM_HEAD)
        arrays = self._stored(name)
        if unsorted := without_order(weight_format):
            weight_format, x = unsorted, self.builder.emit(relax.op.take(x, arrays.pop(), axis=2))

        def compute(stored: list[te.Tensor], x: te.Tensor, n: Size, *rest: te.Tensor) -> te.Tensor:
            y = linear_op.linear(weight_format, stored, x, n, accumulator or weight_format.dtype)
            if is_head and y.dtype != "float32":
                return topi.cast(y, "float32")
            return topi.add(y, *rest) if rest else y

        return self.builder.emit_te(
            compute,
            arrays,
            x,
            self._rows(name),
            *([] if addend is None else [addend]),
            primfunc_name_hint=LM_HEAD if is_head else f"{self._name}_{name.rpartition('.')[2]}",
            primfunc_attrs=_OPAQUE,
        )


def _residual_is_epilogue(config: LlamaConfig, quantization: Quantization, target: Target) -> bool:
    """Stock moves the addition into the next norm when whole work-groups cover a 16-bit row."""
    limits = [int(target.attrs.get(n, 1)) for n in ("max_num_threads", "max_threads_per_block")]
    return quantization.dtype == "float32" or config.hidden % min(max(limits), 1024) != 0
