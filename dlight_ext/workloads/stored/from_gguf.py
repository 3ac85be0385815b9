"""A GGUF file's tensors. The `gguf` package unpacks the codes, from blocks whose scales are 1."""

from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from dlight_ext.errors import InputError, require
from dlight_ext.workloads.formats.stored import Encoding
from dlight_ext.workloads.gguf_file import GgufFile
from dlight_ext.workloads.gguf_model import ROPE_FACTORS, config_of
from dlight_ext.workloads.stored.tensors import StoredCheckpoint, Tensor

_PLAIN = ("F32", "F16", "BF16")
# A Q4_K_M file has Q5_0, Q5_1 and Q8_0 where a row is not whole blocks of 256.
_ENCODINGS = {
    "Q4_0": Encoding("int", 4, 32),
    "Q4_1": Encoding("int", 4, 32, "minimum"),
    "Q5_0": Encoding("int", 5, 32),
    "Q5_1": Encoding("int", 5, 32, "minimum"),
    "Q8_0": Encoding("int", 8, 32),
    "Q4_K": Encoding("int", 4, 32, "minimum", has_steps=True),
    "Q5_K": Encoding("int", 5, 32, "minimum", has_steps=True),
    "Q6_K": Encoding("int", 6, 16, has_steps=True),
}
_LAYERS = (
    *("self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj", "self_attn.o_proj"),
    *("self_attn.q_norm", "self_attn.k_norm", "input_layernorm", "post_attention_layernorm"),
    *("mlp.gate_proj", "mlp.up_proj", "mlp.down_proj"),
)
_ONE = np.array([1], np.float16).view(np.uint8)
_SIX_BIT_ONES = [1, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1, 1]  # Eight scales of 1, and minimums of 0.
_BLOCKS_AT_ONCE = 2**14  # So that a matrix is never whole in float32.


def read_gguf(path: Path) -> StoredCheckpoint:
    gguf, file = require("gguf", "gguf"), GgufFile(path)
    config = config_of(file)
    layers = range(config["num_hidden_layers"])
    names = ["model.embed_tokens", "model.norm", "lm_head"]
    names += [f"model.layers.{index}.{it}" for index in layers for it in _LAYERS]
    renaming = gguf.get_tensor_name_map(gguf.MODEL_ARCH[config["model_type"].upper()], len(layers))
    ours = {renaming.get_name(name): name for name in names}
    tensors = {}
    for name, tensor in file.tensors.items():
        layer, _, part = name.rpartition(".")
        if name == ROPE_FACTORS:
            continue
        if layer not in ours:
            raise InputError(f"{path} has {name}, which no {config['model_type']} model has")
        # llama.cpp stores the two halves of a Llama's head in turns, as its RoPE pairs neighbours.
        in_turns = config["model_type"] == "llama" and layer.endswith(("attn_q", "attn_k"))
        tensors[f"{ours[layer]}.{part}"] = _tensor(path, tensor, config["head_dim"] * in_turns)
    return StoredCheckpoint(str(path), [path], tensors)


def _tensor(path: Path, tensor: Any, head_dim: int) -> Tensor:
    kind, shape = tensor.tensor_type.name, tuple(map(int, tensor.shape[::-1]))
    if kind not in _PLAIN and kind not in _ENCODINGS:
        raise InputError(
            f"{path}: {tensor.name} is {kind}, and the types that can be kept are "
            f"{', '.join([*_ENCODINGS, *_PLAIN])}. Use a file such as Q4_K_M, Q4_0 or Q8_0"
        )

    if kind in _ENCODINGS and len(shape) != 2:
        raise InputError(f"{path}: {tensor.name} is {kind}, but is no matrix")

    def rows() -> np.ndarray:
        if not head_dim:
            return tensor.data
        by_head = tensor.data.reshape(-1, head_dim // 2, 2, *tensor.data.shape[1:])
        return by_head.swapaxes(1, 2).reshape(tensor.data.shape)

    if kind in _PLAIN:
        values = partial(require("gguf", "gguf").dequantize, qtype=tensor.tensor_type)
        return Tensor(shape, lambda: [values(rows()) if kind == "BF16" else rows()])
    return Tensor.of_codes(shape, _ENCODINGS[kind], lambda: _arrays(rows(), tensor.tensor_type))


def _arrays(rows: np.ndarray, kind: Any) -> dict[str, np.ndarray]:
    gguf, encoding = require("gguf", "gguf"), _ENCODINGS[kind.name]
    weights, size = gguf.GGML_QUANT_SIZES[kind]
    blocks = rows.reshape(-1, size)
    arrays, unit_scales = _scales(blocks, kind.name)
    codes = np.empty((len(blocks), weights), np.uint8)
    zero = 2 ** (encoding.bits - 1) if encoding.zero == "middle" else 0
    place = slice(-len(unit_scales), None) if kind.name == "Q6_K" else slice(len(unit_scales))
    for start in range(0, len(blocks), _BLOCKS_AT_ONCE):
        some = blocks[start : start + _BLOCKS_AT_ONCE].copy()
        some[:, place] = unit_scales
        unscaled = gguf.dequantize(some.ravel(), kind).reshape(len(some), weights)
        codes[start : start + len(some)] = unscaled + zero
    return {name: it.reshape(len(rows), -1) for name, it in (arrays | {"codes": codes}).items()}


def _scales(blocks: np.ndarray, kind: str) -> tuple[dict[str, np.ndarray], list[int]]:
    """Each block's, and the bytes that would make them all 1. They end Q6_K, and start others."""

    def half(start: int) -> np.ndarray:
        return blocks[:, start:][:, :2].copy().view(np.float16)

    if kind == "Q6_K":
        return {"scale": blocks[:, -18:-2].view(np.int8), "scale_step": half(-2)}, [
            *[1] * 16,
            *_ONE,
        ]
    if _ENCODINGS[kind].has_steps:
        scale, minimum = require("gguf", "gguf").quants.Q4_K.get_scale_min(blocks[:, 4:16])
        arrays = {"scale": scale, "scale_step": half(0), "minimum": minimum}
        return arrays | {"minimum_step": half(2)}, [*_ONE, 0, 0, *_SIX_BIT_ONES]
    if _ENCODINGS[kind].zero == "minimum":
        return {"scale": half(0), "minimum": -half(2)}, [*_ONE, 0, 0]
    return {"scale": half(0)}, [*_ONE]
