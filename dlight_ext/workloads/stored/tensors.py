"""A quantized checkpoint as the models see it, whatever its format."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from dlight_ext.errors import InputError
from dlight_ext.workloads.formats.stored import DTYPE, Encoding, StoredCodes, format_of


@dataclass(frozen=True)
class Tensor:
    """`read` gives the arrays of the `encoding`'s format, or without one the plain values.

    The last of the format's arrays may be `shared` by all rows, as an order of K is.
    """

    shape: tuple[int, ...]
    read: Callable[[], Sequence[np.ndarray]]
    encoding: Encoding | None = None
    shared: np.ndarray | None = None

    @classmethod
    def of_codes(
        cls,
        shape: tuple[int, ...],
        encoding: Encoding,
        read: Callable[[], dict[str, np.ndarray]],
        order: np.ndarray | None = None,
    ) -> "Tensor":
        """`read` gives the arguments of `StoredCodes.pack`, with K in the checkpoint's order."""

        def packed() -> Sequence[np.ndarray]:
            arrays, format = read(), format_of(encoding)
            assert isinstance(format, StoredCodes)
            if order is not None:
                arrays |= {"codes": arrays["codes"].take(order, axis=1), "order": order}
            return format.pack(**arrays)

        return cls(shape, packed, encoding, order)


class StoredCheckpoint:
    def __init__(self, name: str, shards: Sequence[Path], tensors: dict[str, Tensor]) -> None:
        self.name, self.shards, self.tensors = name, list(shards), tensors
        self.shapes = {name: tensor.shape for name, tensor in tensors.items()}

    def parts(self, sources: Iterable[str]) -> list[list[str]]:
        """Matrices that a model stacks, in runs that are stored alike and so can be one linear."""

        def kind(name: str) -> tuple[Encoding | None, bytes | None]:
            it = self.tensors[name]
            return it.encoding, None if it.shared is None else it.shared.tobytes()

        return [list(run) for _, run in itertools.groupby(sources, kind)]

    def stacked(self, part: Sequence[str]) -> list[np.ndarray]:
        """The arrays of one such run, in its format."""
        first, each = self.tensors[part[0]], [self._arrays(name) for name in part]
        arrays = [it[0] if len(it) == 1 else np.concatenate(it) for it in zip(*each, strict=True)]
        return arrays if first.shared is None else [*arrays[:-1], first.shared]

    def read(self, name: str) -> np.ndarray:
        """A tensor that is not quantized."""
        if self.tensors[name].encoding is not None:
            raise InputError(f"{self.name}: {name} is quantized, and is no linear layer's matrix")
        return self._arrays(name)[0]

    def is_zero_bias(self, name: str) -> bool:
        """AutoGPTQ gave one to every layer that has none."""
        return name.endswith(".bias") and not self.read(name).any()

    def _arrays(self, name: str) -> Sequence[np.ndarray]:
        tensor = self.tensors[name]
        with np.errstate(all="ignore"):
            arrays = tensor.read()
            if tensor.encoding is None:
                arrays = [arrays[0].astype(DTYPE, copy=False)]
        if not all(np.isfinite(it).all() for it in arrays if "float" in it.dtype.name):
            raise InputError(f"{self.name}: {name} is damaged, or too large for {DTYPE}")
        return arrays
