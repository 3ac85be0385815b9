"""The model's prefill with plain attention and no cache: a function of tokens and weights."""

import math
from collections.abc import Sequence

import numpy as np
import tvm
from tvm import relax, te, topi

from dlight_ext.tir import tirx
from dlight_ext.workloads.formats import Quantization
from dlight_ext.workloads.formats.base import extents
from dlight_ext.workloads.llama.config import LlamaConfig
from dlight_ext.workloads.llama.model import ModelBuilder


def build_prefill(config: LlamaConfig, quantization: Quantization) -> tvm.IRModule:
    """`main(tokens, params)` gives the next token's logits. `params` is as `list_weights` lists."""
    model = _StatelessBuilder(config, quantization, tvm.target.Target("llvm"))
    model.add_main()
    return model.builder.finalize()


class _StatelessBuilder(ModelBuilder):
    def add_main(self) -> None:
        length = tirx.Var("seq_len", "int64")
        tokens = relax.Var("tokens", relax.TensorType([length], "int32"))

        def logits() -> relax.Var:
            rows = relax.op.reshape(self._embed(tokens), [1, length, self._config.hidden])
            return self._forward(self.builder.emit(rows), None, keeps_last_row=True)

        self._add_function("main", [tokens], logits)

    def _attend(self, index: int, qkv: relax.Var, cache: relax.Var) -> relax.Var:
        frequencies = relax.const(_frequencies(self._config), "float32")
        return self.builder.emit_te(
            _attention,
            qkv,
            frequencies,
            self._config.heads,
            self._config.kv_heads,
            primfunc_name_hint="attention",
        )


def _frequencies(config: LlamaConfig) -> np.ndarray:
    """How far each pair of a head's features turns from one position to the next."""
    frequencies = config.rope_theta ** -(np.arange(0, config.head_dim, 2) / config.head_dim)
    if not (rope := config.rope_scaling):
        return frequencies
    turns = frequencies * rope["original_max_position_embeddings"] / (2 * math.pi)
    low, high = rope["low_freq_factor"], rope["high_freq_factor"]
    unscaled = np.clip((turns - low) / (high - low), 0, 1)
    return frequencies * (unscaled + (1 - unscaled) / rope["factor"])


def _attention(qkv: te.Tensor, frequencies: te.Tensor, heads: int, kv_heads: int) -> te.Tensor:
    length, half = qkv.shape[1], int(frequencies.shape[0])
    size, sharing = 2 * half, heads // kv_heads
    by_head = topi.reshape(qkv, extents(length, heads + 2 * kv_heads, size))

    def rotated(row: tirx.Var, head: tirx.Var, i: tirx.Var) -> tirx.Expr:
        angle = row.astype("float32") * frequencies[i % half]
        other = tirx.if_then_else(
            i < half, -by_head[row, head, i + half], by_head[row, head, i - half]
        )
        turned = by_head[row, head, i] * tirx.cos(angle) + other * tirx.sin(angle)
        return turned.astype(qkv.dtype)

    def over(extent: tirx.Expr | int, name: str) -> tirx.IterVar:
        return te.reduce_axis(extents(0, extent), name)

    def compute(name: str, shape: Sequence[tirx.Expr | int], value: object) -> te.Tensor:
        return te.compute(extents(*shape), value, name=name)

    rope = compute("rope", (length, heads + kv_heads, size), rotated)
    i, key = over(size, "i"), over(length, "key")
    scores = compute(
        "scores",
        (heads, length, length),
        lambda h, row, column: te.sum(rope[row, h, i] * rope[column, heads + h // sharing, i], i),
    )
    causal = compute(
        "causal",
        scores.shape,
        lambda h, row, column: tirx.Select(
            column <= row,
            scores[h, row, column].astype("float32") * size**-0.5,
            tirx.min_value("float32"),
        ),
    )
    shares = topi.cast(topi.nn.softmax(causal), qkv.dtype)
    values = heads + kv_heads
    mixed = compute(
        "mixed",
        (length, heads, size),
        lambda row, h, j: te.sum(shares[h, row, key] * by_head[key, values + h // sharing, j], key),
    )
    return topi.reshape(mixed, extents(1, length, heads * size))
