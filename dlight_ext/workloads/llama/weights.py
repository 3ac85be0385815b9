"""The model's parameters, named and fused as MLC-LLM's, and their conversion from a checkpoint."""

import contextlib
import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from tvm.contrib import tvmjs

from dlight_ext.errors import InputError
from dlight_ext.workloads.checkpoint import Checkpoint
from dlight_ext.workloads.formats import Quantization, StoredTensor, Unquantized
from dlight_ext.workloads.formats.base import Size
from dlight_ext.workloads.formats.stored import format_of
from dlight_ext.workloads.llama.config import LlamaConfig
from dlight_ext.workloads.stored import StoredCheckpoint

EMBEDDING = "model.embed_tokens"
LM_HEAD = "lm_head"
PART = "_part"


@dataclass(frozen=True)
class Weight:
    """A matrix in some format, or a plain vector, stacked from rows of the checkpoint's tensors."""

    name: str
    sources: dict[str, int]
    columns: int | None
    format: Quantization

    @property
    def rows(self) -> int:
        return sum(self.sources.values())

    def stored(self, rows: Size | None = None) -> tuple[StoredTensor, ...]:
        """The parameters that hold it, under their full names. `rows` may be symbolic."""
        rows = self.rows if rows is None else rows
        if self.columns is None:
            return (StoredTensor(self.name, (rows,), self.format.dtype),)
        return tuple(
            StoredTensor(f"{self.name}.{tensor.name}", tensor.shape, tensor.dtype)
            for tensor in self.format.tensors(rows, self.columns)
        )


@dataclass(frozen=True)
class AsStored(Unquantized):
    """Stands for the format that each matrix has in a checkpoint."""

    checkpoint: StoredCheckpoint = field(repr=False)

    def split(self, weight: Weight) -> list[Weight]:
        """Projections that are stored in unlike ways become weights of their own."""
        parts = self.checkpoint.parts(weight.sources)
        return [
            replace(
                weight,
                name=weight.name if len(parts) == 1 else f"{weight.name}{PART}{index}",
                sources={source: weight.sources[source] for source in part},
                format=format_of(self.checkpoint.tensors[part[0]].encoding),
            )
            for index, part in enumerate(parts)
        ]


def qkv_name(config: LlamaConfig) -> str:
    return "self_attn.c_attn" if config.model_type == "qwen2" else "self_attn.qkv_proj"


def list_weights(config: LlamaConfig, quantization: Quantization) -> list[Weight]:
    hidden, inner = config.hidden, config.intermediate
    q, kv = config.heads * config.head_dim, config.kv_heads * config.head_dim
    qkv = {"self_attn.q_proj": q, "self_attn.k_proj": kv, "self_attn.v_proj": kv}

    def matrix(prefix: str, name: str, parts: dict[str, int], columns: int) -> Weight:
        sources = {f"{prefix}{part}.weight": rows for part, rows in parts.items()}
        return Weight(prefix + name, sources, columns, quantization)

    def norm(name: str) -> Weight:
        return Weight(f"{name}.weight", {f"{name}.weight": hidden}, None, quantization)

    table = quantization.for_embedding()
    weights = [Weight(EMBEDDING, {f"{EMBEDDING}.weight": config.vocab}, hidden, table)]
    for index in range(config.layers):
        layer = f"model.layers.{index}."
        weights.append(matrix(layer, qkv_name(config), qkv, hidden))
        if config.qkv_bias:
            biases = {f"{layer}{part}.bias": rows for part, rows in qkv.items()}
            weights.append(Weight(f"{layer}{qkv_name(config)}.bias", biases, None, quantization))
        gate_up = {"mlp.gate_proj": inner, "mlp.up_proj": inner}
        weights += [
            matrix(layer, "self_attn.o_proj", {"self_attn.o_proj": hidden}, q),
            matrix(layer, "mlp.gate_up_proj", gate_up, hidden),
            matrix(layer, "mlp.down_proj", {"mlp.down_proj": hidden}, inner),
            norm(f"{layer}input_layernorm"),
            norm(f"{layer}post_attention_layernorm"),
        ]
    weights.append(norm("model.norm"))
    if not config.tied_embeddings:
        # A format that leaves the embedding unquantized, as AWQ does, leaves the lm_head too.
        head = quantization if table.is_quantized else table
        weights.append(Weight(LM_HEAD, {f"{LM_HEAD}.weight": config.vocab}, hidden, head))
    if isinstance(quantization, AsStored):
        return [part for weight in weights for part in quantization.split(weight)]
    return weights


def check_checkpoint(checkpoint: Checkpoint | StoredCheckpoint, weights: Iterable[Weight]) -> None:
    """Refuse a tensor that is missing or misshapen, and one that the model would ignore."""
    unused = dict(checkpoint.shapes)
    for weight in weights:
        for source, rows in weight.sources.items():
            expected = (rows,) if weight.columns is None else (rows, weight.columns)
            if source not in unused:
                raise InputError(f"{checkpoint.name} has no tensor {source}")
            if (found := unused.pop(source)) != expected:
                raise InputError(
                    f"{checkpoint.name}: {source} is {found}, but the config implies {expected}"
                )
    for name in unused:
        if isinstance(checkpoint, StoredCheckpoint) and checkpoint.is_zero_bias(name):
            continue
        # Some exports keep the RoPE frequencies, or a second copy of a tied embedding.
        if not name.endswith("rotary_emb.inv_freq") and name != f"{LM_HEAD}.weight":
            raise InputError(f"{checkpoint.name}: the built-in model has no use for {name}")


def write_weights(
    checkpoint: Checkpoint | StoredCheckpoint, weights: Iterable[Weight], folder: Path
) -> None:
    """Quantize into a TVM tensor cache, one matrix in memory at a time."""
    # MLC-LLM's converter also stores float32 parameters as bfloat16. TVM's writer prints.
    encoding = "raw" if isinstance(checkpoint, StoredCheckpoint) else "f32-to-bf16"
    with contextlib.redirect_stdout(io.StringIO()):
        tvmjs.dump_tensor_cache(
            converted(checkpoint, weights), str(folder), encoding, show_progress=False
        )


def converted(
    checkpoint: Checkpoint | StoredCheckpoint, weights: Iterable[Weight]
) -> Iterator[tuple[str, np.ndarray]]:
    for weight in weights:
        if isinstance(checkpoint, StoredCheckpoint):
            arrays = tuple(checkpoint.stacked(list(weight.sources)))
        else:
            parts = [checkpoint.read(it).astype(weight.format.dtype) for it in weight.sources]
            whole = np.concatenate(parts)
            arrays = (whole,) if weight.columns is None else weight.format.quantize(whole)
        yield from zip((tensor.name for tensor in weight.stored()), arrays, strict=True)
