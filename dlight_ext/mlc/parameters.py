"""Which weights the parameters of an MLC-LLM library hold, from their names and shapes."""

from typing import Any

from dlight_ext.errors import InputError
from dlight_ext.measure.models import StoredWeight
from dlight_ext.workloads.formats import (
    QUANTIZATIONS,
    AwqQuantization,
    GroupQuantization,
    Quantization,
    StoredTensor,
    Unquantized,
)

# It differs only in which matrices it leaves unquantized.
_STORED_ALIKE = {"q4f16_2": "q4f16_1"}
_WIDE = 2**20


def format_of(quantization: str) -> Quantization:
    found = QUANTIZATIONS.get(_STORED_ALIKE.get(quantization, quantization))
    if not isinstance(found, GroupQuantization | AwqQuantization | Unquantized):
        raise InputError(
            f"cannot make random weights in MLC-LLM's {quantization}: export a format with "
            "integer groups or with no quantization, such as q4f16_1 or q0f16"
        )
    return found


def stored_weights(
    parameters: list[dict[str, Any]], quantization: str, vocab: int
) -> list[StoredWeight]:
    """`parameters` are those of the library's metadata."""
    weight_format = format_of(quantization)
    parts = [tensor.name for tensor in weight_format.tensors(8, 1)]
    tensors = {it["name"]: _tensor(it, vocab) for it in parameters}
    weights = []
    for name, tensor in tensors.items():
        owner, _, part = name.rpartition(".")
        if not (weight_format.is_quantized and part in parts):
            columns = tensor.shape[-1] if len(tensor.shape) > 1 else None
            weights.append(StoredWeight((tensor,), Unquantized("", tensor.dtype, "NK"), columns))
        elif part == parts[0]:
            stored = tuple(tensors[f"{owner}.{it}"] for it in parts)
            weights.append(StoredWeight(stored, weight_format, _columns(stored, weight_format)))
    return weights


def _tensor(parameter: dict[str, Any], vocab: int) -> StoredTensor:
    name = parameter["name"]
    shape = tuple(vocab if size == "vocab_size" else size for size in parameter["shape"])
    if not all(isinstance(size, int) for size in shape):
        raise InputError(f"cannot make random weights for {name}, whose shape is {shape}")
    return StoredTensor(name, shape, parameter["dtype"])


def _columns(stored: tuple[StoredTensor, ...], weight_format: Quantization) -> int:
    """With any padding. In every layout, the codes and their groups differ only along K."""
    sizes = zip(stored[0].shape, stored[1].shape, strict=True)
    words = next(words for words, groups in sizes if words != groups)
    words_per_row = max(weight_format.tensors(8, _WIDE)[0].shape)
    return round(words * _WIDE / words_per_row)
