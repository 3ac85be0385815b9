"""Moves vectors between tensors, local memory and registers, which hold float32.

A tensor's lines are its runs along the last axis: one head of one token.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno.attention.config import CHUNK
from dlight_ext.gpu.indexing.launches import flat, wide
from dlight_ext.gpu.tiles import Fragment, Tensor, Tile
from dlight_ext.tir import tirx

_QUAD = 4


def line_of(element: tir.Load) -> tir.Expr:
    """Where an element's line starts, in chunks: all that a loop needs to keep of its address."""
    line, *others = list(element.indices)[:-1]
    for index, size in zip(others, list(element.source.shape)[1:-1], strict=True):
        line = line * b.int32(size) + index
    return b.variable("line", line * (int(element.source.shape[-1]) // CHUNK))


def widest(dtype: str) -> int:
    """The longest vector that `read` gives: 16 bytes."""
    return _QUAD if dtype == "float32" else CHUNK


def read(tensor: tir.Buffer, line: tir.Expr, vector: b.Index, width: int) -> tir.Expr:
    """A line's vector number `vector`. `vload_half` keeps the subnormals that a cast may flush."""
    at = b.bounded(line * (CHUNK // width) + vector, width)
    dtype, suffix = _vector("float32", width), _suffix(width)
    if tensor.dtype == "float16":
        return tirx.call_pure_extern(dtype, f"vload_half{suffix}", at, _address(tensor))
    if tensor.dtype == "float32":
        return tir.load(tensor, *flat(tensor, wide(at) * width, width))
    # Not a cast: TVM may convert an emulated bfloat16's bits as if they were an integer.
    if width == 1:
        bits = tirx.call_pure_extern("uint16", "*", _address(tensor, at))
    else:
        bits = tirx.call_pure_extern(f"uint16x{width}", f"vload{width}", at, _address(tensor))
    words = tir.cast(bits, _vector("uint32", width)) << b.word(16)
    return tirx.call_pure_extern(dtype, f"as_float{suffix}", words)


def write(first: tir.Load, values: Tile) -> None:
    """Store a row of registers, from the element `first` on."""
    (*line, column), tensor, width = first.indices, Tensor(first.source), len(values)
    if tensor.dtype == "float16":
        name = f"vstore_half{_suffix(width)}"
        b.evaluate(tirx.call_extern("void", name, values[:], 0, tirx.address_of(first)))
    elif tensor.dtype == "float32":
        tensor[*line, b.vector(column, width)] = values[:]
    else:
        # Where TVM emulates bfloat16, it prints invalid source for vectors of it.
        with b.loop(width, "i", unroll=True) as i:
            tensor[*line, column + i] = tir.cast(values[i], "bfloat16")


def fetch(name: str, shared: Tile, start: b.Index, count: int) -> Tile:
    """Adjacent words of local memory in registers. `start` is a multiple of `count`."""
    fragment = Fragment(name, [count], shared.dtype)
    _copy(fragment, shared.view([count], offset=start))
    return fragment


def publish(fragment: Tile, shared: Tile, start: b.Index) -> None:
    _copy(shared.view(fragment.shape, offset=start), fragment)


@contextmanager
def shared_out(count: int, thread: tir.Expr, threads: int) -> Iterator[tir.Expr]:
    """Each of `count` jobs, for the thread whose turn it is."""
    with b.loop(b.ceildiv(count, threads), "iteration", unroll=True) as iteration:
        job = iteration * threads + thread
        with b.when(count % threads == 0 or job < count):
            yield job


def _copy(to: Tile, source: Tile) -> None:
    width = math.gcd(len(to), _QUAD)
    for first in range(0, len(to), width):
        to[b.vector(first, width)] = source[b.vector(first, width)]


def _address(tensor: tir.Buffer, offset: b.Index = 0) -> tir.Expr:
    return tirx.address_of(tir.load(tensor, *[0] * (len(tensor.shape) - 1), offset))


def _vector(dtype: str, width: int) -> str:
    return dtype if width == 1 else f"{dtype}x{width}"


def _suffix(width: int) -> str:
    return "" if width == 1 else str(width)
