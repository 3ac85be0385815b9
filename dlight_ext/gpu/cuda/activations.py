"""Activations as aligned rows that kernels can read in vectors."""

from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.cuda.layout import chunk_for
from dlight_ext.gpu.cuda.norm import block_for_each_row
from dlight_ext.gpu.function import scratch
from dlight_ext.gpu.layout import VECTOR_BYTES
from dlight_ext.gpu.tiles import Tensor, Tile
from dlight_ext.patterns import Linear
from dlight_ext.tir import tirx

_THREADS = 64
# The elements over which a thread spreads the cost of finding its row.
_PER_THREAD = 8


@dataclass(frozen=True, eq=False)
class Activations:
    """The function's own input, or a `copy` if that is misaligned, gathered or computed."""

    linear: Linear
    dtype: str
    copy: tir.Buffer | None

    @classmethod
    def of(cls, linear: Linear, for_tensor_cores: bool) -> "Activations":
        value, dtype = linear.activation, tir.dtype_of(linear.activation)
        if (
            isinstance(value, tir.Load)
            and b.runs_along(list(value.indices), linear.k.var)
            and not tir.find(list(value.indices), tir.Load)
            and b.is_multiple(value.source.shape[-1], chunk_for(linear))
            and b.is_multiple(linear.depth, chunk_for(linear))
        ):
            return cls(linear, dtype, None)
        # Without bfloat16 instructions, TVM computes that type in float32 and does not round.
        dtype = dtype if for_tensor_cores else "float32"
        size = linear.row_count * _padded(linear)
        if linear.norm:
            words = size // (32 // tir.bits_of(dtype))
            return NormalizedActivations(linear, dtype, scratch("normalized", words, "uint32"))
        return cls(linear, dtype, scratch("aligned", size, f"uint{tir.bits_of(dtype)}"))

    @property
    def scratch(self) -> list[tir.Buffer | None]:
        return [self.copy]

    def address(self, row: b.Index, k: b.Index) -> tir.Load:
        linear, row = self.linear, tir.cast(row, "int64")
        if self.copy is not None:
            return Tensor(self.copy)[row * _padded(linear) + k]
        return linear.activation_at(row, k)

    def exists(self, k: tir.Expr) -> tir.Expr:
        """Whether the chunk that holds k does."""
        return k < _padded(self.linear)

    def read(self, into: Tile, row: tir.Expr, k: tir.Expr, ragged: bool) -> None:
        """A vector. Rows past the last repeat it, which needs no guard: they are never stored."""
        row = b.minimum(row, b.int32(self.linear.row_count) - 1)
        ptx.load_global(into[0], self.address(row, k), VECTOR_BYTES, not ragged or self.exists(k))

    def kernels(self) -> list[tirx.Stmt]:
        return [] if self.copy is None else [b.build(self._fill_copy)]

    def _fill_copy(self) -> None:
        linear, copy = self.linear, self.copy
        assert copy is not None
        per_row = b.maximum(b.ceildiv(_padded(linear), _THREADS * _PER_THREAD), 1)
        # Rows and K may each be too long for the grid's other axes.
        with (
            b.threads(b.int32(linear.row_count) * per_row, "blockIdx.x") as block,
            b.threads(_THREADS, "threadIdx.x") as thread,
        ):
            row = b.variable("row", b.divide(block, per_row))
            first = b.variable("first", (block - row * per_row) * (_THREADS * _PER_THREAD) + thread)
            with b.pragma_unroll(_PER_THREAD, "i") as i:
                k = tir.cast(first, "int64") + i * _THREADS
                with b.when(k < _padded(linear)):
                    value = tir.cast(linear.activation_or_zero(row, k), self.dtype)
                    bits = tir.cast(ptx.to_bits(value), str(copy.dtype))
                    Tensor(copy)[tir.cast(row, "int64") * _padded(linear) + k] = bits


class NormalizedActivations(Activations):
    """The `copy` has the rows after their norm, as words."""

    def address(self, row: b.Index, k: b.Index) -> tir.Load:
        per_word = 32 // tir.bits_of(self.dtype)
        first = tir.cast(row, "int64") * (self.linear.depth // per_word)
        return Tensor(self.copy)[first + k // per_word]

    def _fill_copy(self) -> None:
        chunk = VECTOR_BYTES * 8 // tir.bits_of(self.dtype)
        with (
            block_for_each_row(self.linear) as (row, norm),
            norm.own_parts(self.linear.depth // chunk) as vector,
        ):
            (first,) = self.address(row, vector * chunk).indices
            words = norm.vector(vector * chunk, self.dtype, is_padded=False)
            Tensor(self.copy)[b.vector(first, len(words))] = words[:]


def _padded(linear: Linear) -> b.Index:
    return b.ceildiv(linear.depth, chunk_for(linear)) * chunk_for(linear)
