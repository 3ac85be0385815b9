"""A linear's norm: in the kernel that prepares its rows, or as a prologue for a few of them."""

from collections.abc import Iterator
from contextlib import contextmanager

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.cuda.layout import WARP_SIZE
from dlight_ext.gpu.layout import VECTOR_BYTES, WORD_BYTES
from dlight_ext.gpu.norm import RowNorm
from dlight_ext.gpu.tiles import Fragment, SharedTile, Tensor, Tile
from dlight_ext.patterns import Linear

NORM_THREADS = 128


class BlockNorm(RowNorm):
    """A block sums `rows` rows at once, and thread t works on the (t % rows)-th."""

    def __init__(self, linear: Linear, thread: tir.Expr, threads: int, rows: int = 1) -> None:
        super().__init__(linear, _read_floats)
        self._thread, self._threads, self._rows = thread, threads, rows

    def sum_row(self, row: tir.Expr, shares: Tile | None = None) -> None:
        """Every thread must call this. `shares` are floats in shared memory, as [warp][row]."""
        thread, rows, warps = self._thread, self._rows, self._threads // WARP_SIZE
        shares = shares or SharedTile.allocate("shares", [warps, rows], "float32")
        lane, total = thread % WARP_SIZE, self.share(row, thread // rows, self._threads // rows)
        self._add_across_lanes(total)
        with b.when(lane < rows):
            shares[thread // WARP_SIZE, lane] = total
        b.barrier()
        b.assign(total, tir.cast(0, "float32"))
        for first in range(0, warps * rows, WARP_SIZE):
            with b.when(first + lane < warps * rows):
                b.assign(total, total + shares.flat[first + lane])
        self._add_across_lanes(total)
        self._row, self._factor = row, self.factor(row, total)

    def _add_across_lanes(self, total: tir.Load) -> None:
        """Of those that have the same row."""
        for bit in range(self._rows.bit_length() - 1, WARP_SIZE.bit_length() - 1):
            b.assign(total, total + ptx.shfl_xor(total, 1 << bit))

    def floats(self, k: tir.Expr, count: int, is_padded: bool = True) -> list[tir.Expr]:
        """Of the row that was summed last, with zeros past K if it `is_padded`."""
        return self.scaled(self._row, k, count, self._factor, is_padded)

    def vector(self, k: tir.Expr, dtype: str, is_padded: bool) -> Tile:
        """The same as 16 bytes of `dtype`, in words."""
        values = self.floats(k, VECTOR_BYTES * 8 // tir.bits_of(dtype), is_padded)
        if dtype == "float32":
            return Fragment.of("normalized", list(map(ptx.bits_of_float, values)))
        pairs = zip(values[::2], values[1::2], strict=True)
        return Fragment.of("normalized", [ptx.rounded_pair(dtype, *pair) for pair in pairs])

    @contextmanager
    def own_parts(self, count: b.Index) -> Iterator[tir.Expr]:
        """A loop over the thread's share of a row's parts."""
        lane, lanes = self._thread // self._rows, self._threads // self._rows
        with b.loop(b.share(count, lane, lanes), "iteration") as iteration:
            yield b.variable("part", iteration * lanes + lane)


@contextmanager
def block_for_each_row(linear: Linear) -> Iterator[tuple[tir.Expr, BlockNorm]]:
    """A kernel, in which the block's row has been summed."""
    with (
        b.threads(b.int32(linear.row_count), "blockIdx.x") as row,
        b.threads(NORM_THREADS, "threadIdx.x") as thread,
    ):
        norm = BlockNorm(linear, thread, NORM_THREADS)
        norm.sum_row(row)
        yield row, norm


def _read_floats(first: tir.Load, count: int) -> list[tir.Expr]:
    dtype, (*outer, start) = tir.dtype_of(first), first.indices
    if count == 1:
        return [tir.cast(first, "float32")]
    size = tir.bits_of(dtype) // 8
    words, step = Fragment("stored", [count * size // WORD_BYTES], "uint32"), VECTOR_BYTES // size
    for k in range(0, count, step):
        at = Tensor(first.source)[*outer, start + k]
        ptx.load_global(words[k * size // WORD_BYTES], at, min(count, step) * size)
    if dtype == "float32":
        return list(map(ptx.float_from_bits, words))
    return [it for pair in words for it in ptx.floats_of_pair(dtype, pair)]
