"""The append: a thread moves one vector of a token's keys, and the same of its values."""

import math

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.indexing.launches import VECTOR_BYTES, wide
from dlight_ext.gpu.tiles import Tensor
from dlight_ext.patterns import Append
from dlight_ext.tir import tirx

_THREADS = 128


def append_width(append: Append) -> int:
    return math.gcd(VECTOR_BYTES * 8 // tir.bits_of(str(append.pages.dtype)), append.sizes[-1])


def append_kernel(append: Append, max_threads: int) -> tirx.Stmt:
    vectors = math.prod(append.sizes) // append_width(append)
    threads = min(_THREADS, max_threads, vectors)

    def emit() -> None:
        with (
            b.threads(b.ceildiv(vectors, threads), "blockIdx.y") as part,
            b.threads(b.int32(append.token_count), "blockIdx.x") as token,
            b.threads(threads, "threadIdx.x") as thread,
            b.when(vectors % threads == 0 or part * threads + thread < vectors),
        ):
            _move(append, token, part * threads + thread)

    return b.build(emit)


def _move(append: Append, token: tir.Expr, vector: tir.Expr) -> None:
    copies, width = append.copies, append_width(append)
    tokens, *heads, columns = copies[0].axes
    at, per_row = {tokens.var: token}, int(columns.extent) // width
    rest = vector // per_row
    for axis in reversed(heads):
        rest, at[axis.var] = rest // int(axis.extent), rest % int(axis.extent)
    slot = b.variable("slot", tir.substitute(append.slot, at))

    def indices(element: tir.Load) -> list[b.Index]:
        """In 64 bits, as a cache may have more elements than 32 can number."""
        row = tir.substitute(tir.replace(list(element.indices)[:-1], append.slot, slot), at)
        return [*map(wide, row), b.vector(wide(vector % per_row) * width, width)]

    # These loads do not wait for the slot.
    held = [b.let("row", Tensor(it.value.source)[*indices(it.value)]) for it in copies]
    with b.when(*tir.replace(list(copies[0].conditions), append.slot, slot)):
        for copy, values in zip(copies, held, strict=True):
            Tensor(append.pages)[*indices(copy.element)] = values
