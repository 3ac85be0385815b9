"""GPTQ, AWQ, compressed-tensors and float8 checkpoints.

A layer's width and groups are read off its tensors, since a config may set them layer by layer.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np

from dlight_ext.errors import InputError, blamed_on
from dlight_ext.workloads.checkpoint import FLOATS, Shards
from dlight_ext.workloads.formats import base
from dlight_ext.workloads.formats.stored import Encoding
from dlight_ext.workloads.model_files import ModelFiles
from dlight_ext.workloads.quantized_checkpoints import Settings
from dlight_ext.workloads.stored.tensors import StoredCheckpoint, Tensor

_WIDTHS = (2, 4, 8)
_FLOAT8 = "F8_E4M3"
# For quantized activations and KV caches. Ours stay in float16.
_UNNEEDED = (
    *("input_scale", "input_zero_point", "input_global_scale", "activation_scale"),
    *("output_scale", "output_zero_point", "q_scale", "k_scale", "v_scale"),
    *("q_zero_point", "k_zero_point", "v_zero_point", "kv_scale"),
)
_AWQ_PLACES = [0, 4, 1, 5, 2, 6, 3, 7]  # Which nibble of a word has each of its 8 columns.


def read_safetensors(files: ModelFiles, settings: Settings) -> StoredCheckpoint:
    shards = Shards(files)
    layers: dict[str, dict[str, str]] = {}
    for name in shards.shapes:
        layer, _, part = name.rpartition(".")
        if part not in _UNNEEDED:
            layers.setdefault(layer, {})[part] = name
    tensors = {}
    for name, parts in layers.items():
        unread = _Layer(shards, parts, settings)
        with blamed_on(f"{files.name}: {name}"):
            if (matrix := _matrix(unread)) is not None:
                if ".experts." in name:  # At once, for there may be tens of thousands.
                    raise InputError("it is in a mixture of experts, whose codes cannot be kept")
                tensors[f"{name}.weight"] = matrix
            for part, source in parts.items():
                if matrix is not None and part != "bias":
                    raise InputError(f"it has a {part}, which this format cannot keep")
                if shards.dtypes[source] not in FLOATS:
                    raise InputError(f"its {part} is {shards.dtypes[source]}, and has no scales")
                tensors[source] = Tensor(shards.shapes[source], partial(_plain, shards, source))
    if not any(it.encoding for it in tensors.values()):
        raise InputError(f"{files.name} says that it is {settings.method}, but it has no codes")
    return StoredCheckpoint(files.name, shards.shards, tensors)


def _plain(shards: Shards, name: str) -> list[np.ndarray]:
    return [shards.read(name)]


class _Layer:
    """One layer's tensors. `take` crosses them off `parts`, so that none is ignored."""

    def __init__(self, shards: Shards, parts: dict[str, str], settings: Settings) -> None:
        self._shards, self.parts, self.settings = shards, parts, settings

    def dtype(self, part: str) -> str | None:
        return self._shards.dtypes[self.parts[part]] if part in self.parts else None

    def shape(self, part: str, rank: int | None = None) -> tuple[int, ...]:
        if part not in self.parts:
            raise InputError(f"its {part} is missing")
        shape = self._shards.shapes[self.parts[part]]
        if rank not in (None, len(shape)) or 0 in shape:
            raise InputError(f"its {part} cannot have the shape {shape}")
        return shape

    def take(
        self, part: str, dtypes: Sequence[str], shape: tuple[int, ...] | None = None
    ) -> Callable[[], np.ndarray]:
        found = self.shape(part)
        if self.dtype(part) not in dtypes:
            raise InputError(f"its {part} is {self.dtype(part)}, not {' or '.join(dtypes)}")
        if shape not in (None, found):
            raise InputError(f"its {part} is {found}, but its other tensors imply {shape}")
        return partial(self._shards.read, self.parts.pop(part))

    def group_size(self, length: int, groups: int, stated: Iterable[int] | None = None) -> int:
        """Only the config can tell the size if the last group is short."""
        stated = self.settings.group_sizes if stated is None else stated
        sizes = {size for size in stated if -(-length // size) == groups and groups > 1}
        if len(sizes) > 1 or (not sizes and length % groups):
            raise InputError(f"the config gives no size for its {groups} groups of {length} in all")
        return sizes.pop() if sizes else length // groups

    def order(self, part: str, k: int, group_size: int) -> np.ndarray | None:
        """For act-order: the order of K in which each group is a run."""
        if part not in self.parts:
            return None
        group, runs = self.take(part, ["I32", "I64"], (k,))(), np.arange(k) // group_size
        if (group == runs).all() or (group == -1).all():
            return None
        order = np.argsort(group, kind="stable").astype(np.int32)
        if (group[order] != runs).any():
            raise InputError(f"its {part} does not name groups of {group_size}")
        return order


def _matrix(layer: _Layer) -> Tensor | None:
    method = layer.settings.method
    if method in ("gptq", "gptq_v2", "awq"):
        if not layer.parts.keys() & {"qweight", "qzeros", "g_idx"}:
            return None
        return _awq(layer) if method == "awq" else _gptq(layer)
    if "weight_packed" in layer.parts:
        return _nvfp4(layer) if layer.dtype("weight_packed") == "U8" else _packed(layer)
    return _bytes(layer) if layer.dtype("weight") in ("I8", _FLOAT8) else None


def _gptq(layer: _Layer) -> Tensor:
    (groups, n), words = layer.shape("scales", 2), layer.shape("qweight", 2)[0]
    bits = _width(32 * layer.shape("qzeros", 2)[1] / n)
    k = words * 32 // bits
    codes = layer.take("qweight", ["I32"], (words, n))
    zeros, scales = layer.take("qzeros", ["I32"], (groups, n * bits // 32)), _scales(layer)
    # Version 1 subtracts one from every zero point by subtracting from whole words, so a zero
    # point of 0 borrows from its neighbour.
    ones = sum(1 << it for it in range(0, 32, bits)) if layer.settings.method == "gptq" else 0

    def zero() -> np.ndarray:
        return _unpacked(zeros().view(np.uint32) + np.uint32(ones), bits).T

    def read() -> dict[str, np.ndarray]:
        return {"codes": _unpacked(codes().T, bits), "scale": scales().T}

    size = layer.group_size(k, groups)
    return _integers((n, k), bits, size, read, zero, layer.order("g_idx", k, size))


def _awq(layer: _Layer) -> Tensor:
    (groups, n), k = layer.shape("scales", 2), layer.shape("qweight", 2)[0]
    if n != 8 * layer.shape("qweight")[1]:
        raise InputError("its qweight is not AWQ's GEMM layout, with 4 bits")
    codes, zeros = layer.take("qweight", ["I32"]), layer.take("qzeros", ["I32"], (groups, n // 8))
    scales = _scales(layer)

    def by_column(words: np.ndarray) -> np.ndarray:
        return _unpacked(words, 4).reshape(-1, 8).take(_AWQ_PLACES, axis=1).reshape(-1, n).T

    def read() -> dict[str, np.ndarray]:
        return {"codes": by_column(codes()), "scale": scales().T}

    return _integers((n, k), 4, layer.group_size(k, groups), read, lambda: by_column(zeros()))


def _packed(layer: _Layer) -> Tensor:
    """compressed-tensors' integers. Codes and zero points are stored from 0 up."""
    n, k = map(int, layer.take("weight_shape", ["I64", "I32"], (2,))())
    words = layer.shape("weight_packed", 2)[1]
    bits = _width(32 * words // max(k, 1))
    codes = layer.take("weight_packed", ["I32"], (n, -(-k * bits // 32)))
    shape = layer.shape("weight_scale")
    size, spread = _blocks(layer, "weight_scale", n, k)
    scales, zero = _scales(layer, "weight_scale"), None
    if layer.dtype("weight_zero_point") == "I32":
        zeros = layer.take("weight_zero_point", ["I32"], (-(-n * bits // 32), -(-k // size)))
        zero = lambda: _unpacked(zeros().T, bits)[:, :n].T  # noqa: E731
    elif "weight_zero_point" in layer.parts:
        zero = _signed_zero(layer, shape, spread, bits)

    def read() -> dict[str, np.ndarray]:
        return {"codes": _unpacked(codes(), bits)[:, :k], "scale": spread(scales())}

    return _integers((n, k), bits, size, read, zero, layer.order("weight_g_idx", k, size))


def _bytes(layer: _Layer) -> Tensor:
    """int8 or float8, with a scale for the matrix, or for each row, group or block."""
    (n, k), is_integer = layer.shape("weight", 2), layer.dtype("weight") == "I8"
    # Despite its name, DeepSeek's multiplies the codes too.
    part = "weight_scale_inv" if "weight_scale_inv" in layer.parts else "weight_scale"
    shape, (size, spread) = layer.shape(part), _blocks(layer, part, n, k)
    codes, scales = layer.take("weight", ["I8", _FLOAT8]), _scales(layer, part)

    def read() -> dict[str, np.ndarray]:
        stored = codes().view(np.uint8)
        scale = spread(scales()).astype(np.float32)
        if not is_integer:  # The check of the scales then finds a NaN among the codes too.
            scale[(stored & 127).max(axis=1) == 127] = np.nan
        return {"codes": stored ^ 128 if is_integer else stored, "scale": scale}

    if not is_integer:
        return Tensor.of_codes((n, k), Encoding("float8", 8, size if size < k else None), read)
    zero = _signed_zero(layer, shape, spread, 8) if "weight_zero_point" in layer.parts else None
    return _integers((n, k), 8, size, read, zero, layer.order("weight_g_idx", k, size))


def _nvfp4(layer: _Layer) -> Tensor:
    n, pairs = layer.shape("weight_packed", 2)
    if layer.dtype("weight_scale") == "U8":
        raise InputError("it is MXFP4 or MXFP6, and of such codes only NVFP4 can be kept")
    if pairs % 8:
        raise InputError(f"its {2 * pairs} columns are not whole groups of 16")
    codes = layer.take("weight_packed", ["U8"])
    scales = layer.take("weight_scale", [_FLOAT8], (n, pairs // 8))
    divisor = _scales(layer, "weight_global_scale")().astype(np.float32).ravel()
    if divisor.size != 1 or not divisor[0] > 0:
        raise InputError("its weight_global_scale is not one positive number")
    overall = 1 / divisor
    return Tensor(
        (n, 2 * pairs), lambda: (codes(), scales(), overall), Encoding("nvfp4", 4, 16), overall
    )


def _integers(
    shape: tuple[int, int],
    bits: Any,
    group_size: int,
    read: Callable[[], dict[str, np.ndarray]],
    zero: Callable[[], np.ndarray] | None,
    order: np.ndarray | None = None,
) -> Tensor:
    """Zero points that are all the middle code are not kept, which spares the kernels a load."""
    if zero is not None and (zero() == 2 ** (bits - 1)).all():
        zero = None
    size = group_size if group_size < shape[1] else None
    encoding = Encoding("int", bits, size, "stored" if zero else "middle", False, order is not None)
    return Tensor.of_codes(
        shape, encoding, lambda: read() | ({"zero": zero()} if zero else {}), order
    )


def _scales(layer: _Layer, part: str = "scales") -> Callable[[], np.ndarray]:
    return layer.take(part, FLOATS)


_Spread = Callable[[np.ndarray], np.ndarray]


def _blocks(layer: _Layer, part: str, n: int, k: int) -> tuple[int, _Spread]:
    """The size of a group, and what gives every row the scales of its block."""
    shape = layer.shape(part)
    rows, groups = layer.shape(part, 2) if len(shape) > 1 else (*(shape or (1,)), 1)
    heights = layer.settings.block_heights
    if rows not in (1, n, *(-(-n // height) for height in heights)):
        raise InputError(f"its {part} is {shape}, which does not fit {n} rows")
    height = layer.group_size(n, rows, heights)
    size = layer.group_size(k, groups)
    return size, lambda values: values.reshape(rows, groups).repeat(height, axis=0)[:n]


def _signed_zero(
    layer: _Layer, shape: tuple[int, ...], spread: _Spread, bits: int
) -> Callable[[], np.ndarray]:
    zeros = layer.take("weight_zero_point", ["I8"], shape)
    return lambda: spread(zeros()).astype(np.int16) + 2 ** (bits - 1)


def _width(bits: float) -> int:
    if bits not in _WIDTHS:
        raise InputError(f"its codes have {bits:g} bits, and only 2, 4 or 8 can be kept")
    return int(bits)


def _unpacked(words: np.ndarray, bits: int) -> np.ndarray:
    """A byte for each code of each row, whose words have their first code in the low bits."""
    return base.unpack_bits(np.ascontiguousarray(words).view(np.uint8), range(0, 8, bits), bits)
