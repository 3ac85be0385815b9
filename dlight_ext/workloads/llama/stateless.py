"""The model as stateless parts for one of several chips. Whoever calls them keeps the KV cache.

Each chip has a share of the heads, of the MLP's features and of the output layer's rows. So the
results of `o_proj` and `mlp` are partial sums, and those of `lm_head` are a slice.
"""

import copy
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np
import tvm
from tvm import relax, te, topi

from dlight_ext.tir import tirx
from dlight_ext.workloads import linear_op
from dlight_ext.workloads.checkpoint import Checkpoint
from dlight_ext.workloads.formats import Quantization
from dlight_ext.workloads.llama import kernels
from dlight_ext.workloads.llama.config import LlamaConfig
from dlight_ext.workloads.llama.weights import EMBEDDING, LM_HEAD, Weight, list_weights, qkv_name

# Keeps FuseOps away from functions that are fused already.
_OPAQUE = {"op_pattern": 8}
# The weights of one call of a part, and the part's name.
_Call = tuple[str, list[Weight]]


def most_chips(config: LlamaConfig, available: int) -> int:
    """That can have equal shares."""
    shared = math.gcd(config.kv_heads, config.intermediate)
    return max(count for count in range(1, available + 1) if shared % count == 0)


class StatelessLlama:
    """`config` is that of one chip's share."""

    def __init__(self, config: LlamaConfig, quantization: Quantization, chips: int = 1) -> None:
        assert most_chips(config, chips) == chips
        self.config, self.chips, self.dtype = copy.copy(config), chips, quantization.dtype
        for size in ("heads", "kv_heads", "intermediate"):
            setattr(self.config, size, getattr(config, size) // chips)
        self._calls = list(self._list_calls(quantization))

    def _list_calls(self, quantization: Quantization) -> Iterator[_Call]:
        config = self.config
        named = {weight.name: weight for weight in list_weights(config, quantization)}
        qkv = [qkv_name(config), *[f"{qkv_name(config)}.bias"] * config.qkv_bias]
        layer = {
            "qkv_proj": ["input_layernorm.weight", *qkv],
            "o_proj": ["self_attn.o_proj"],
            "mlp": ["post_attention_layernorm.weight", "mlp.gate_up_proj", "mlp.down_proj"],
        }
        yield "embed", [named[EMBEDDING]]
        for index in range(config.layers):
            for part, names in layer.items():
                yield part, [named[f"model.layers.{index}.{name}"] for name in names]
        head = named[EMBEDDING if config.tied_embeddings else LM_HEAD]
        if config.vocab % self.chips == 0:
            head = replace(head, sources=dict.fromkeys(head.sources, config.vocab // self.chips))
        yield LM_HEAD, [named["model.norm.weight"], head]

    def modules(self) -> dict[str, tvm.IRModule]:
        """Each part's `main(x, params)`, for any number of tokens. It serves every layer."""
        return {
            part: _Part(self, weights).build(part) for part, weights in dict(self._calls).items()
        }

    @property
    def calls(self) -> list[str]:
        """The parts, in the order of a forward pass."""
        return [part for part, _ in self._calls]

    def parameters(self, checkpoint: Checkpoint, call: int) -> list[np.ndarray]:
        """Quantized, with all chips' copies of each stacked along its first axis."""
        shares = (_shares(checkpoint, weight, self.chips) for weight in self._calls[call][1])
        return [np.concatenate(copies) for it in shares for copies in zip(*it, strict=True)]

    def frequencies(self) -> np.ndarray:
        """How far each pair of a head's features turns from one position to the next."""
        config = self.config
        frequencies = config.rope_theta ** -(np.arange(0, config.head_dim, 2) / config.head_dim)
        if not (rope := config.rope_scaling):
            return frequencies
        turns = frequencies * rope["original_max_position_embeddings"] / (2 * math.pi)
        low, high = rope["low_freq_factor"], rope["high_freq_factor"]
        unscaled = np.clip((turns - low) / (high - low), 0, 1)
        return frequencies * (unscaled + (1 - unscaled) / rope["factor"])


def _shares(checkpoint: Checkpoint, weight: Weight, chips: int) -> list[Sequence[np.ndarray]]:
    """A tensor is cut along the axis on which it is larger than one chip's, and then quantized."""
    wholes = {name: checkpoint.read(name).astype(weight.format.dtype) for name in weight.sources}

    def cut(name: str, chip: int) -> np.ndarray:
        whole, sizes = wholes[name], (weight.sources[name], weight.columns)
        larger = [axis for axis, size in enumerate(whole.shape) if size != sizes[axis]]
        return np.split(whole, chips, larger[0])[chip] if larger else whole

    def stored(chip: int) -> Sequence[np.ndarray]:
        share = np.concatenate([cut(name, chip) for name in wholes])
        return (share,) if weight.columns is None else weight.format.quantize(share)

    is_cut = any(cut(name, 0) is not whole for name, whole in wholes.items())
    return [stored(chip) for chip in range(chips)] if is_cut else [stored(0)] * chips


class _Part:
    def __init__(self, model: StatelessLlama, weights: list[Weight]) -> None:
        self._model, self._weights, self._builder = model, weights, relax.BlockBuilder()
        self._tensors = [tensor for weight in weights for tensor in weight.stored()]
        types = [relax.TensorType(tensor.shape, tensor.dtype) for tensor in self._tensors]
        self._params = relax.Var("params", relax.TupleType(types))

    def build(self, part: str) -> tvm.IRModule:
        tokens, config = tirx.Var("seq_len", "int64"), self._model.config
        width = config.heads * config.head_dim if part == "o_proj" else config.hidden
        rows = relax.TensorType([tokens, width], self._model.dtype)
        x = relax.Var("x", relax.TensorType([tokens], "int32") if part == "embed" else rows)
        body: Callable[..., relax.Expr] = getattr(self, f"_{part}")
        with self._builder.function("main", [x, self._params]):
            with self._builder.dataflow():
                output = self._builder.emit_output(body(x, *self._weights))
            self._builder.emit_func_output(output)
        return self._builder.finalize()

    def _embed(self, tokens: relax.Var, table: Weight) -> relax.Expr:
        hidden = self._model.config.hidden
        func = kernels.embedding(table.format, table.rows, hidden)
        return relax.call_tir(
            self._builder.add_func(func.without_attr("global_symbol"), "embed_tokens"),
            [*self._stored(table), tokens],
            relax.TensorType([tokens.ty.shape[0], hidden], self._model.dtype),
        )

    def _qkv_proj(self, x: relax.Var, gain: Weight, qkv: Weight, *bias: Weight) -> relax.Expr:
        return self._linear("qkv_proj", self._norm(x, gain), qkv, *bias)

    def _o_proj(self, x: relax.Var, matrix: Weight) -> relax.Expr:
        return self._linear("o_proj", x, matrix)

    def _mlp(self, x: relax.Var, gain: Weight, gate_up: Weight, down: Weight) -> relax.Expr:
        both = self._linear("gate_up_proj", self._norm(x, gain), gate_up)
        halves = self._builder.emit(relax.op.split(both, 2, axis=1))
        gated = self._builder.emit(relax.op.multiply(relax.op.nn.silu(halves[0]), halves[1]))
        return self._linear("down_proj", gated, down)

    def _lm_head(self, x: relax.Var, gain: Weight, matrix: Weight) -> relax.Expr:
        return self._linear(LM_HEAD, self._norm(x, gain), matrix)

    def _norm(self, x: relax.Var, gain: Weight) -> relax.Var:
        epsilon = self._model.config.norm_eps
        return self._builder.emit(relax.op.nn.rms_norm(x, *self._stored(gain), -1, epsilon))

    def _linear(self, name: str, x: relax.Var, matrix: Weight, *bias: Weight) -> relax.Var:
        dtype = "float32" if name == LM_HEAD else self._model.dtype

        def compute(stored: list[te.Tensor], x: te.Tensor, *bias: te.Tensor) -> te.Tensor:
            y = linear_op.linear(matrix.format, stored, x, matrix.rows, dtype)
            return topi.add(y, *bias) if bias else y

        vectors = [vector for it in bias for vector in self._stored(it)]
        return self._builder.emit_te(
            compute,
            self._stored(matrix),
            x,
            *vectors,
            primfunc_name_hint=name,
            primfunc_attrs=_OPAQUE,
        )

    def _stored(self, weight: Weight) -> list[relax.Var]:
        places = map(self._tensors.index, weight.stored())
        return [self._builder.emit(relax.TupleGetItem(self._params, at)) for at in places]
