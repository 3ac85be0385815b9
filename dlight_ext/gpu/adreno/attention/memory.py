"""Moves vectors between tensors, local memory and registers, which hold float32.

A tensor's lines are its runs along the last axis: one head of one token.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno.attention.config import PIECE
from dlight_ext.tir import tirx

_QUAD = 4


def line_of(element: tir.Load) -> tir.Expr:
    """Where an element's line starts, in pieces: all that a loop needs to keep of its address."""
    line, *others = list(element.indices)[:-1]
    for index, size in zip(others, list(element.source.shape)[1:-1], strict=True):
        line = line * size + index
    return b.variable("line", line * (int(element.source.shape[-1]) // PIECE))


def read(tensor: tir.Buffer, line: tir.Expr, vector: b.Index, width: int) -> tir.Expr:
    """A line's vector number `vector`. `vload_half` keeps the subnormals that a cast may flush."""
    at = b.bounded(line * (PIECE // width) + vector, width)
    dtype, suffix = _vector("float32", width), _suffix(width)
    if tensor.dtype == "float16":
        return tirx.call_pure_extern(dtype, f"vload_half{suffix}", at, _address(tensor))
    # Not a cast: TVM may convert an emulated bfloat16's bits as if they were an integer.
    if width == 1:
        bits = tirx.call_pure_extern("uint16", "*", _address(tensor, at))
    else:
        bits = tirx.call_pure_extern(f"uint16x{width}", f"vload{width}", at, _address(tensor))
    words = tir.cast(bits, _vector("uint32", width)) << b.broadcast(b.word(16), width)
    return tirx.call_pure_extern(dtype, f"as_float{suffix}", words)


def write(first: tir.Load, registers: tir.Buffer, start: b.Index, width: int) -> None:
    """Store adjacent registers, from the element `first` on."""
    *line, column = first.indices
    values = tir.load(registers, b.lanes(start, width))
    if first.source.dtype == "float16":
        name = f"vstore_half{_suffix(width)}"
        b.evaluate(tirx.call_extern("void", name, values, 0, tirx.address_of(first)))
    elif first.source.dtype == "float32":
        b.store(first.source, values, *line, b.lanes(column, width))
    else:
        # Where TVM emulates bfloat16, it prints invalid source for vectors of it.
        with b.loop(width, "i", unroll=True) as i:
            value = tir.cast(tir.load(registers, start + i), "bfloat16")
            b.store(first.source, value, *line, column + i)


def fetch(name: str, local: tir.Buffer, start: b.Index, count: int) -> tir.Buffer:
    """Adjacent words of local memory in registers. `start` is a multiple of `count`."""
    registers = b.allocate(name, [count], str(local.dtype))
    _copy(registers, 0, local, start, count)
    return registers


def publish(registers: tir.Buffer, local: tir.Buffer, start: b.Index) -> None:
    _copy(local, start, registers, 0, int(registers.shape[0]))


@contextmanager
def shared_out(count: int, thread: tir.Expr, threads: int) -> Iterator[tir.Expr]:
    """Each of `count` jobs, for the thread whose turn it is."""
    with b.loop(b.ceildiv(count, threads), "turn", unroll=True) as turn:
        job = turn * threads + thread
        with b.when(count % threads == 0 or job < count):
            yield job


def _copy(to: tir.Buffer, at: b.Index, source: tir.Buffer, start: b.Index, count: int) -> None:
    width = math.gcd(count, _QUAD)
    for first in range(0, count, width):
        b.store(to, tir.load(source, b.lanes(start + first, width)), b.lanes(at + first, width))


def _address(tensor: tir.Buffer, offset: b.Index = 0) -> tir.Expr:
    return tirx.address_of(tir.load(tensor, *[0] * (len(tensor.shape) - 1), offset))


def _vector(dtype: str, width: int) -> str:
    return dtype if width == 1 else f"{dtype}x{width}"


def _suffix(width: int) -> str:
    return "" if width == 1 else str(width)
