"""Random weights for an exported model, as small samples that the GPU repeats.

A sample is a random matrix that the weight's own format has quantized, so every code, scale and
zero point is one that the format could hold. Each layer starts at another place in it.

Matrices keep the size of their input, and norms have gains near 1. A model's activations then grow
only as the root of its depth. Much larger gains let rounding move the logits as far as a wrong
kernel does, and a larger embedding would hide what the layers add.
"""

import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from dlight_ext.measure.bench.folder import store_sample
from dlight_ext.measure.models import StoredWeight

# Every format's groups divide a sample's rows, so that it holds no padding.
_SAMPLE_ROWS, _SAMPLE_COLUMNS = 72, 3840
_CORRECTIONS = 2  # One is too few where scales are powers of two.
_VECTOR_SPREAD = 0.1
_EXPERT_GAIN = 0.9


def write_random_weights(folder: Path, weights: Sequence[StoredWeight]) -> dict[str, Any]:
    """The manifest's entry for each parameter, which is its sample repeated from byte `start`."""
    rng = np.random.default_rng(0)
    expert_matrices = sum(map(_is_experts, weights))
    samples: dict[Any, list[tuple[str, np.ndarray]]] = {}
    entries = {}
    for weight in weights:
        # Layers share a sample. Other matrices do not: equal rows would make a huge product.
        role = re.sub(r"\d+", "", weight.tensors[0].name), weight.tensors[0].shape, weight.format
        if role not in samples:
            made = _samples(weight, _gain(weight, expert_matrices), rng)
            samples[role] = [(store_sample(folder, it), it) for it in made]
        for tensor, (name, blocks) in zip(weight.tensors, samples[role], strict=True):
            start = int(rng.integers(len(blocks))) * blocks[0].nbytes
            entries[tensor.name] = {"shape": tensor.shape, "dtype": tensor.dtype}
            entries[tensor.name] |= {"sample": name, "start": start}
    return entries


def _is_experts(weight: StoredWeight) -> bool:
    return len(weight.tensors[0].shape) == 3


def _gain(weight: StoredWeight, expert_matrices: int) -> float:
    """With experts, the embedding is as large as all that the layers add.

    Otherwise attention makes all tokens alike, and they go to the same few experts, which is
    quicker than real routing. It also keeps small the effect of a close choice that rounding flips.
    """
    if expert_matrices and "embed" in weight.tensors[0].name:
        return math.sqrt(expert_matrices * (weight.columns or 1)) / 2
    return _EXPERT_GAIN if _is_experts(weight) else 1


def _samples(weight: StoredWeight, gain: float, rng: np.random.Generator) -> list[np.ndarray]:
    """For each of its tensors, the blocks that are repeated, one to a row."""
    if weight.columns is None:
        (tensor,) = weight.tensors
        mean = 0 if tensor.name.endswith("bias") else 1
        return [rng.normal(mean, _VECTOR_SPREAD, (*tensor.shape, 1)).astype(tensor.dtype)]
    # Such as GPTQ's order of the columns, which a sample must have whole.
    has_indices = any(tensor.shape == (weight.columns,) for tensor in weight.tensors)
    columns = weight.columns if has_indices else _SAMPLE_COLUMNS
    spread = gain / math.sqrt(weight.columns)
    matrix = rng.normal(0, spread, (_SAMPLE_ROWS, columns))
    # Repeating gives codes another group's scale and zero point, which widens their spread.
    for _ in range(_CORRECTIONS):
        stored = weight.format.quantize(matrix)
        mixed = [np.roll(array, shift, axis=0) for shift, array in enumerate(stored)]
        matrix *= spread / weight.format.reference(mixed, columns).std()
    # The narrowest matrix shows how many elements belong together, as a GGUF block's do.
    narrowest = weight.format.tensors(8, 1)
    samples = []
    for array, least in zip(weight.format.quantize(matrix), narrowest, strict=True):
        blocks = array.reshape(-1, least.shape[-1])
        # With a prime period, an index that is off by rows or tiles meets other values.
        samples.append(blocks if array.ndim == 1 else blocks[: _prime_up_to(len(blocks))])
    return samples


def _prime_up_to(most: int) -> int:
    primes = (n for n in range(most, 1, -1) if all(n % d for d in range(2, math.isqrt(n) + 1)))
    return next(primes)
