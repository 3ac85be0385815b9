"""Shorthand for writing kernels with TVM's IR builder, much of it to avoid TVM 0.27's traps.

- Integer `let`s are copied into every use, host values are expanded into one another, and visible
  guards are solved again at every access. Use `variable`, `on_host` and `when_at_run_time`, or
  lowering takes minutes.
- A buffer outside every kernel is allocated on the device, whatever its scope: never use `variable`
  there. `pipeline/host_code.py` checks what the tools build.
- Only a root block's scratch is planned, and it shares memory with other tensors. Return scratch in
  `Code`, and never expect it to be zero or to last.
- Scratch shrinks to the indices that TVM can bound, and with no rows that bound may wrap. Keep one
  past the last index within 32 bits, as `bounded` does.
- Flooring by a symbolic size prints invalid source: use `divide`.
- `low_bits`, `or_zero` and `aligned_width` each say which wrong result they avoid.

`assemble` in `function.py` deals with shared narrow scalars, literals that are not finite, and
`HoistIfThenElseExprWithBlock`. `adreno/image.py` has the traps of textures, and `rules/stock.py`
those of the kernels that we borrow.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import TypeAlias

from dlight_ext import tir
from dlight_ext.tir import IRBuilder, tirx
from dlight_ext.tir import builder as T

Index: TypeAlias = tir.Expr | int


def build(emit: Callable[[], None]) -> tirx.Stmt:
    """The statement that `emit` writes with the functions below."""
    with IRBuilder() as builder:
        emit()
    return builder.get()


def int32(value: Index) -> Index:
    """A Python integer where the value is known, so that callers can branch on it."""
    known = tir.constant(value)
    return tir.cast(value, "int32") if known is None else known


def word(value: int) -> tir.Expr:
    return tir.cast(value, "uint32")


def low_bits(bits: tir.Expr, dtype: str) -> tir.Expr:
    """A word's low bits as an integer. TVM takes its own cast of a word never to be negative."""
    signed = {"int8": "(signed char)", "int16": "(short)", "int32": "(int)"}.get(dtype)
    return tirx.call_pure_extern(dtype, signed, bits) if signed else tir.cast(bits, dtype)


def ceildiv(value: Index, divisor: int) -> Index:
    return (value + (divisor - 1)) // divisor


def divide(value: Index, divisor: Index) -> Index:
    """For values that are not negative, which spares the code that flooring needs."""
    if isinstance(value, int) and isinstance(divisor, int):
        return value // divisor
    return tirx.truncdiv(value, divisor)


def minimum(a: Index, b: Index) -> Index:
    return min(a, b) if isinstance(a, int) and isinstance(b, int) else tirx.min(a, b)


def maximum(a: Index, b: Index) -> Index:
    return max(a, b) if isinstance(a, int) and isinstance(b, int) else tirx.max(a, b)


def select(condition: tir.Expr | bool, if_true: Index, if_false: Index) -> Index:
    if isinstance(condition, bool):
        return if_true if condition else if_false
    return tirx.Select(condition, tir.cast(if_true, "int32"), tir.cast(if_false, "int32"))


def or_zero(condition: tir.Expr, value: tir.Expr) -> tir.Expr:
    """OpenCL evaluates both sides of a select, so TVM must not drop a clamp by its condition."""
    return tirx.Select(variable("is_inside", condition), value, tir.cast(0, tir.dtype_of(value)))


def share(count: Index, first: tir.Expr, stride: int) -> Index:
    """How many of `count` things go to one who takes every `stride`-th, from number `first` on."""
    return count // stride if is_multiple(count, stride) else ceildiv(count - first, stride)


def bounded(index: tir.Expr, size: int, ahead: int = 1) -> tir.Expr:
    """The same index of things of `size` elements, such that `ahead` more visibly cannot overflow.

    Only then does Adreno's compiler fold offsets into the loads, which saves an addition and a
    register for each. No buffer that a 32-bit index can address reaches the limit.
    """
    # TVM sizes scratch by one past its last index. With no rows that is this limit's, and must fit.
    limit = (2**31 - 1) // size - ahead
    return tirx.min(tir.cast(index, "uint32"), word(limit)).astype("int32")


def is_multiple(value: Index, factor: int) -> bool:
    """Whether this is known at compile time."""
    known = tir.constant(value)
    return known is not None and known % factor == 0


@contextmanager
def threads(extent: Index, axis: str) -> Iterator[tir.Var]:
    with T.thread_binding(0, extent, thread=axis) as index:
        yield IRBuilder.name(axis.replace(".", "_"), index)


@contextmanager
def grid(
    width: Index, height: Index, threads_x: int, threads_y: int
) -> Iterator[tuple[tir.Expr, tir.Expr]]:
    """A kernel with one thread at each (x, y). The threads past the edges do nothing."""
    with (
        threads(ceildiv(height, threads_y), "blockIdx.y") as block_y,
        threads(ceildiv(width, threads_x), "blockIdx.x") as block_x,
        threads(threads_y, "threadIdx.y") as thread_y,
        threads(threads_x, "threadIdx.x") as thread_x,
    ):
        x, y = block_x * threads_x + thread_x, block_y * threads_y + thread_y
        with when_at_run_time(is_multiple(width, threads_x) or x < width, y < height):
            yield x, y


@contextmanager
def loop(extent: Index, name: str, unroll: bool = False) -> Iterator[tir.Var]:
    with (T.unroll if unroll else T.serial)(0, extent) as index:
        yield IRBuilder.name(name, index)


@contextmanager
def pragma_unroll(extent: Index, name: str, unroll: bool = True) -> Iterator[tir.Var]:
    """A loop that the device's compiler unrolls. TVM keeps it, so it lowers quickly."""
    with T.serial(0, extent, unroll=unroll) as index:
        yield IRBuilder.name(name, index)


def pragma_nounroll(extent: Index, name: str) -> AbstractContextManager[tir.Var]:
    """For CUDA. In OpenCL, use `rolled_loop`."""
    return pragma_unroll(extent, name, unroll=False)


@contextmanager
def rolled_loop(extent: Index, name: str, first: Index = 0) -> Iterator[Index]:
    """A loop that an OpenCL compiler must not unroll, which TVM says only of a `while`."""
    if tir.constant(extent) == 1:
        yield first
        return
    counter = variable(name, tir.cast(first, "int32"))
    end = extent if tir.constant(first) == 0 else variable("end", counter + extent)
    with T.While(counter < end):
        yield counter
        assign(counter, counter + 1)


@contextmanager
def when(*conditions: tir.Expr | bool) -> Iterator[None]:
    """Guard the block. Conditions that are the Python value True cost nothing."""
    needed = [condition for condition in conditions if condition is not True]
    if not needed:
        yield
        return
    with T.If(tirx.all(*needed)), T.Then():
        yield


def when_at_run_time(*conditions: tir.Expr | bool) -> AbstractContextManager[None]:
    """`when` for long blocks. TVM solves a condition that it can see again at every access."""
    needed = [condition for condition in conditions if condition is not True]
    return when(variable("is_active", tirx.all(*needed)) if needed else True)


@contextmanager
def repeat_while(*conditions: tir.Expr) -> Iterator[None]:
    """A condition is evaluated only where those before it hold."""
    with T.While(tirx.all(*conditions)):
        yield


def last_that(name: str, count: Index, holds: Callable[[tir.Expr], tir.Expr]) -> tir.Expr:
    """By bisection, the last index below `count` at which something still holds, or else 0."""
    low = variable(name, tir.cast(0, "int32"))
    high = variable(f"later_{name}", tir.cast(count, "int32"))
    with repeat_while(low + 1 < high):
        middle = variable("middle", (low + high) >> 1)
        is_reached = variable("is_reached", holds(middle))
        assign(low, select(is_reached, middle, low))
        assign(high, select(is_reached, high, middle))
    return low


def scope() -> AbstractContextManager[None]:
    """Holds several statements outside any kernel. TVM drops the loop of one turn."""
    frame: AbstractContextManager[None] = T.serial(0, 1)
    return frame


def attribute(name: str, value: int | str) -> AbstractContextManager[None]:
    frame: AbstractContextManager[None] = T.attr(0, name, value)
    return frame


def let(name: str, value: tir.Expr) -> tir.Var:
    return IRBuilder.name(name, T.bind(value))


def variable(name: str, value: Index) -> Index:
    """The value, computed once. TVM would copy a `let` of integers into each of its uses."""
    if isinstance(value, int):
        return value
    cell = allocate(name, [1], tir.dtype_of(value))
    store(cell, value, 0)
    return tir.load(cell, 0)


def assign(variable: tir.Load, value: tir.Expr) -> None:
    store(variable.source, value, 0)


def on_host(name: str, value: Index) -> Index:
    """An int32 that is not negative, computed before the kernels that follow and passed to them.

    The call keeps TVM from copying the value into its uses. A `variable` cannot serve: outside a
    kernel, TVM allocates it on the device.
    """
    if isinstance(value, int):
        return value
    # TVM expands signed values that build on each other at every access, which can take minutes.
    unsigned = let(f"unsigned_{name}", tirx.call_extern("uint32", "abs", value))
    return let(name, tirx.call_extern("int32", "abs", tir.cast(unsigned, "int32")))


def off_host(value: tir.Expr) -> tir.Expr:
    """What `on_host` was given, for a kernel to compute. In OpenCL, `abs` would be unsigned."""
    is_wrapped = tir.calls(value, "call_extern") and value.args[0].value == "abs"
    return tir.cast(value.args[1], "int32") if is_wrapped else value


def in_kernel(value: tir.Expr) -> tir.Expr:
    """The value, computed where it is used. TVM may otherwise pass it, and its parts, as arguments.

    It moves nothing that contains a call, and this one prints as its argument.
    """
    return tir.rewrite(value, tir.Var, tirx.op.tvm_thread_invariant)


def evaluate(call: tir.Expr) -> None:
    T.evaluate(call)


def barrier() -> None:
    evaluate(tirx.op.tvm_storage_sync("shared"))


def allocate(name: str, shape: Sequence[int], dtype: str, scope: str = "local") -> tir.Buffer:
    return IRBuilder.name(name, T.alloc_buffer(shape, dtype, scope=scope, layout=None))


def store(buffer: tir.Buffer, value: tir.Expr, *indices: Index) -> None:
    T.buffer_store(buffer, value, list(indices))


def vector(start: Index, count: int) -> Index:
    """The index of `count` adjacent elements."""
    if count == 1:
        return start
    start = tir.cast(start, "int32") if isinstance(start, int) else start
    return tirx.Ramp(start, tir.cast(1, tir.dtype_of(start)), count)


def widen(indices: Sequence[tir.Expr], count: int) -> list[Index]:
    """The indices of an element and of those that follow it along the last axis."""
    return [*indices[:-1], vector(indices[-1], count)]


def aligned_width(buffer: tir.Buffer, most: int) -> int:
    """The longest vector that divides `most` and every row, and so is always aligned.

    TVM reads any other vector element by element, and in OpenCL it puts bytes together wrongly.
    """
    row = tir.constant(buffer.shape[-1]) if buffer.shape else None
    return math.gcd(most, row or 1)


def runs_along(indices: Sequence[tir.Expr], var: tir.Var) -> bool:
    """Whether consecutive values of `var` index adjacent elements."""
    return bool(indices) and indices[-1].same_as(var) and not tir.uses(list(indices[:-1]), [var])
