"""Puts kernels, their scratch and a dispatch between them into one PrimFunc."""

import functools
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from dlight_ext import tir
from dlight_ext.environment.limits import MOST_INDICES
from dlight_ext.gpu.building import Index
from dlight_ext.patterns import Refusal
from dlight_ext.tir import ir, tirx

# The scalars that TVM's runtimes can pass to a kernel.
ARGUMENT_TYPES = ("int32", "int64", "uint32", "float32", "float64")
# The attribute by which `hoist_scratch` tells our functions from stock's.
HAS_OUR_SCRATCH = "dlight_ext.has_scratch"
_NARROW_OPERATIONS = (
    tirx.Cast,
    tirx.Select,
    tirx.Add,
    tirx.Sub,
    tirx.Mul,
    tirx.Div,
    tirx.Min,
    tirx.Max,
)


@dataclass(frozen=True, eq=False)
class Branch:
    """Kernels that run in order, if `condition` holds. The host evaluates it."""

    kernels: Sequence[tirx.Stmt]
    condition: tir.Expr | None = None


def scratch(name: str, size: Index, dtype: str) -> tir.Buffer:
    return tirx.decl_buffer((tir.cast(size, "int64"),), dtype, name, scope="global", layout=None)


def share_scratch(
    branches: Sequence[tuple[Sequence[tirx.Stmt], Sequence[tir.Buffer | None]]],
) -> tuple[list[list[tirx.Stmt]], list[tir.Buffer]]:
    """Each branch's kernels, and the scratch that they use.

    Only one branch runs in a call, so buffers of one name become one, as large as the largest.
    """
    twins: dict[tuple[str, str, int], list[tir.Buffer]] = defaultdict(list)
    for kernels, buffers in branches:
        used, seen = set(tir.find(list(kernels), tir.Var)), Counter[str]()
        for buffer in (each for each in buffers if each is not None and each in used):
            twins[buffer.name, str(buffer.dtype), seen[buffer.name]].append(buffer)
            seen[buffer.name] += 1
    shared: dict[tir.Buffer, tir.Buffer] = {}
    for (name, dtype, _), group in twins.items():
        size = functools.reduce(tirx.max, (each.shape[0] for each in dict.fromkeys(group)))
        largest = next((each for each in group if tir.same(each.shape[0], size)), None)
        shared |= dict.fromkeys(group, scratch(name, size, dtype) if largest is None else largest)

    def renamed(
        kernels: Sequence[tirx.Stmt], buffers: Sequence[tir.Buffer | None]
    ) -> list[tirx.Stmt]:
        if all(shared.get(buffer, buffer) is buffer for buffer in buffers):
            return list(kernels) or [tirx.Evaluate(0)]
        return [
            tir.rewrite(kernel, tir.Var, lambda var: shared.get(var, var)) for kernel in kernels
        ]

    return [renamed(*branch) for branch in branches], list(dict.fromkeys(shared.values()))


def with_scratch_from(
    rows: tir.Expr, first: int, kernels: Sequence[tirx.Stmt], buffers: Sequence[tir.Buffer | None]
) -> tuple[list[tirx.Stmt], list[tir.Buffer]]:
    """The same kernels, whose buffers have one element in a call of fewer than `first` rows."""
    # A memory plan can bound this from the most rows of a graph, which it cannot for a select.
    is_reached = tirx.min(tirx.max(tir.cast(rows, "int64") - (first - 1), 0), 1)
    smaller = {
        it: scratch(it.name, tirx.max(it.shape[0] * is_reached, 1), str(it.dtype))
        for it in buffers
        if it is not None
    }
    renamed = [tir.rewrite(it, tir.Var, lambda var: smaller.get(var, var)) for it in kernels]
    return renamed, list(smaller.values())


def largest_block(kernels: tirx.Stmt) -> int:
    """The most threads in one block or work-group of these kernels."""
    sizes = (math.prod(map(max, axes)) for axes in _thread_extents(kernels))
    return max(sizes, default=0)


def has_uneven_threads(kernels: tirx.Stmt) -> bool:
    """Whether a kernel gives one thread axis two lengths. TVM runs both loops to the longer."""
    return any(len(extents) > 1 for axes in _thread_extents(kernels) for extents in axes)


def _thread_extents(kernels: tirx.Stmt) -> Iterator[list[set[int]]]:
    """For each loop that is bound to an axis, the lengths of each thread axis within it."""

    def bound(root: tirx.Stmt) -> list[tirx.For]:
        return [loop for loop in tir.find(root, tirx.For) if loop.thread_binding is not None]

    for outer in bound(kernels):
        extents = defaultdict(set)
        for loop in bound(outer):
            extents[loop.thread_binding.thread_tag].add(tir.constant(loop.extent) or 1)
        yield [sizes for axis, sizes in extents.items() if axis.startswith("threadIdx")]


def host_accesses(func: tirx.PrimFunc) -> int:
    """How many loads and stores are outside every kernel. In any scope, that is device memory."""

    def erase(stmt: tirx.Stmt) -> tirx.Stmt:
        if isinstance(stmt, tirx.For):
            return stmt if stmt.thread_binding is None else tirx.Evaluate(0)
        return tirx.Evaluate(0) if stmt.attr_key == "thread_extent" else stmt

    host = tir.rewrite(tir.rewrite(func.body, tirx.For, erase), tirx.AttrStmt, erase)
    return len(tir.find(host, tir.Store)) + len(tir.find(host, tir.Load))


def check_signature(func: tirx.PrimFunc) -> None:
    """Refuse what no kernel of ours could be given, whatever the function computes."""
    if tir.is_for_host(func):
        raise Refusal("it is marked as a host function")
    for buffer in filter(tirx.is_buffer_var, func.params):
        if (dtype := str(buffer.dtype)) != "bool" and tir.bits_of(dtype) < 8:
            raise Refusal(f"{buffer.name} is {dtype}, which TVM cannot index: pack it in bytes")
    for scalar in (it for it in func.params if isinstance(it.ty, ir.PrimType)):
        if (dtype := tir.dtype_of(scalar)) not in ARGUMENT_TYPES and tir.uses(func.body, [scalar]):
            raise Refusal(
                f"{scalar.name} is a {dtype} scalar, which TVM's runtime cannot pass to a kernel: "
                "widen it to 32 bits"
            )


def size_checks(func: tirx.PrimFunc) -> list[tirx.Stmt]:
    """Stop a call in which a tensor is too large for 32-bit indices. No product here overflows."""
    checks: list[tirx.Stmt] = []
    for buffer in filter(tirx.is_buffer_var, func.params):
        problem = f"{buffer.name} has 2^31 elements or more, which 32-bit indices cannot reach"
        fixed = math.prod(size for size in map(tir.constant, buffer.shape) if size is not None)
        if fixed > MOST_INDICES:
            raise Refusal(f"{problem}: split it")
        if sizes := [size for size in buffer.shape if tir.constant(size) is None]:
            most = tir.cast(MOST_INDICES // max(fixed, 1), tir.dtype_of(sizes[0]))
            for size in sizes[1:]:
                most = tirx.truncdiv(most, tirx.max(size, 1))
            if not any(tir.same(sizes[0] <= most, check.condition) for check in checks):
                message = [ir.StringImm(f"{problem}: pass fewer rows at a time")]
                checks.append(
                    tirx.AssertStmt(sizes[0] <= most, ir.StringImm("ValueError"), message)
                )
    return checks


def assemble(
    func: tirx.PrimFunc,
    branches: Sequence[Branch],
    scratch: Sequence[tir.Buffer] = (),
    only_if: tir.Expr | None = None,
    checks: Sequence[tirx.Stmt] = (),
) -> tirx.PrimFunc:
    """`func` with a body that runs the first branch whose condition holds, else the last.

    The scratch belongs to the root block, the only place from which MLC-LLM moves buffers into
    its memory plan.
    """
    body = tirx.stmt_seq(*branches[-1].kernels)
    for branch in reversed(branches[:-1]):
        condition = tirx.op.tvm_thread_invariant(branch.condition)
        body = tirx.IfThenElse(condition, tirx.stmt_seq(*branch.kernels), body)
    if only_if is not None:
        body = tirx.IfThenElse(tirx.op.tvm_thread_invariant(only_if), body, None)
    if any(map(_is_misprinted, tir.find(func.body, tirx.FloatImm))):
        body = tir.rewrite(body, tirx.FloatImm, lambda x: _in_bits(x) if _is_misprinted(x) else x)
    body = _with_narrow_scalars_in_kernels(func, body)
    root = tir.Block([], [], [], "root", tirx.stmt_seq(*checks, body), alloc_buffers=list(scratch))
    attributes: dict[str, int] = {"tirx.is_scheduled": True}
    # This shrinks stock's branches. But it would also lift a choice of the function's own from
    # between two thread axes, and leave the inner one undefined.
    if not any(tir.operator_name(call) == "if_then_else" for call in tir.find(func.body, ir.Call)):
        attributes["tirx.HoistIfThenElseExprWithBlock"] = 1
    return func.with_body(tir.Realize([], True, root)).with_attr(attributes)


def _with_narrow_scalars_in_kernels(func: tirx.PrimFunc, body: tirx.Stmt) -> tirx.Stmt:
    """TVM computes on the host what several kernels share, even in a type that it cannot pass."""
    arguments = [it.shape if tirx.is_buffer_var(it) else it for it in func.params]
    known_to_host = set(tir.find(arguments, tir.Var))

    def is_at_risk(value: tir.Expr) -> bool:
        if tir.dtype_of(value) in ARGUMENT_TYPES or tir.find(value, tir.Load):
            return False
        # TVM folds no arithmetic on narrow floats.
        return tir.uses(value, known_to_host) or not tir.find(value, tir.Var)

    def pinned(leaf: tir.Expr) -> tir.Expr:
        is_known = isinstance(leaf, tirx.FloatImm) or leaf in known_to_host
        return tirx.op.tvm_thread_invariant(leaf) if is_known else leaf

    def keep(value: tir.Expr) -> tir.Expr:
        if not is_at_risk(value):
            return value
        return tir.rewrite(tir.rewrite(value, tir.Var, pinned), tirx.FloatImm, pinned)

    for kind in _NARROW_OPERATIONS:
        if any(map(is_at_risk, tir.find(func.body, kind))):
            body = tir.rewrite(body, kind, keep)
    return body


def _is_misprinted(number: tirx.FloatImm) -> bool:
    """TVM prints these as invalid CUDA, and where it emulates bfloat16, rounds NaN to -0."""
    return tir.dtype_of(number) == "bfloat16" and not math.isfinite(number.value)


def _in_bits(number: tirx.FloatImm) -> tir.Expr:
    bits = int(np.float32(number.value).view(np.uint32))
    return tir.cast(tirx.reinterpret("float32", tir.cast(bits, "uint32")), "bfloat16")
