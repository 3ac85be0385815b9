"""Queries and rewrites on TIR expressions."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
import tvm_ffi

from dlight_ext.tir.names import Buffer, Expr, Var, ir, sym, tirx

OPERATORS: dict[str, Any] = {
    "Add": np.add,
    "Sub": np.subtract,
    "Mul": np.multiply,
    "Div": lambda a, b: (a - np.fmod(a, b)) // b,
    "Mod": np.fmod,
    "FloorDiv": np.floor_divide,
    "FloorMod": np.mod,
    "Min": np.minimum,
    "Max": np.maximum,
    "EQ": np.equal,
    "NE": np.not_equal,
    "LT": np.less,
    "LE": np.less_equal,
    "GT": np.greater,
    "GE": np.greater_equal,
    "And": np.logical_and,
    "Or": np.logical_or,
    "BitwiseAnd": np.bitwise_and,
    "BitwiseOr": np.bitwise_or,
    "BitwiseXor": np.bitwise_xor,
    "LShift": np.left_shift,
    "RShift": np.right_shift,
}


def find(root: Any, kind: type) -> list[Any]:
    """Every occurrence of a node type, innermost first."""
    found: list[Any] = []
    tvm_ffi.structural_walk(root, (kind, found.append))
    return found


def find_in_graph(root: Any, kind: type) -> list[Any]:
    """`find` for Relax, outermost first. It skips types, which list every weight at every use."""
    found: list[Any] = []
    callbacks = (kind, found.append), (ir.Type, lambda _: tvm_ffi.WalkResult.SKIP)
    tvm_ffi.structural_walk(root, list(callbacks), order="pre")
    return found


def rewrite(root: Any, kind: type, replace: Callable[[Any], Expr]) -> Any:
    """Replace every node of a type, innermost first."""
    return tvm_ffi.structural_map(root, (kind, replace))


def replace(root: Any, old: Expr, new: Expr) -> Any:
    """Replace every occurrence of an expression."""
    return rewrite(root, type(old), lambda node: new if same(node, old) else node)


def substitute(root: Any, values: Mapping[Var, Expr | int]) -> Any:
    """Replace variables, converting each value to its variable's type."""
    typed = {var: cast(value, dtype_of(var)) for var, value in values.items()}
    return rewrite(root, Var, lambda var: typed.get(var, var))


def uses(root: Any, variables: Iterable[Var]) -> bool:
    return not set(variables).isdisjoint(find(root, Var))


def same(a: Any, b: Any) -> bool:
    """Whether two nodes have the same structure and the very same variables."""
    return bool(tvm_ffi.structural_equal(a, b))


def hash_of(node: Any) -> str:
    """Sixteen hex digits, equal for nodes of the same structure."""
    return f"{tvm_ffi.structural_hash(node) % 2**64:016x}"


def provably_equal(a: Expr | int, b: Expr | int) -> bool:
    a, b = cast(a, "int64"), cast(b, "int64")
    return same(a, b) or bool(sym.Analyzer().can_prove_equal(a, b))


def bounds(expr: Expr, extents: Mapping[Var, int] | None = None) -> tuple[int, int]:
    """The least and greatest value of an integer, given that each variable is below its extent."""
    bound = _analyzer(extents or {}).const_int_bound(expr)
    return int(bound.min_value), int(bound.max_value)


def simplify(expr: Expr, extents: Mapping[Var, Expr] | None = None) -> Expr:
    """Simplify, given that each variable lies between 0 and its extent."""
    return _analyzer(extents or {}).simplify(expr)


def _analyzer(extents: Mapping[Var, Expr | int]) -> sym.Analyzer:
    analyzer = sym.Analyzer()
    for var, extent in extents.items():
        dtype = dtype_of(var)
        analyzer.bind(var, ir.Range.from_min_extent(cast(0, dtype), cast(extent, dtype)))
    return analyzer


def evaluate(expr: Expr, look_up: Callable[[Expr], Any]) -> Any:
    """An integer expression in NumPy's int64. `look_up` gives variables, and whatever else."""

    def value(part: Expr) -> Any:
        if isinstance(part, tirx.IntImm):
            return int(part.value)
        if (operator := OPERATORS.get(type(part).__name__)) is not None:
            return operator(value(part.a), value(part.b))
        if isinstance(part, tirx.Cast) and is_integer(part.value) and is_integer(part):
            return np.asarray(value(part.value)).astype(dtype_of(part)).astype(np.int64)
        if isinstance(part, tirx.Not):
            return np.logical_not(value(part.a))
        if isinstance(part, tirx.Select):
            return np.where(*map(value, (part.condition, part.true_value, part.false_value)))
        if calls(part, "if_then_else"):
            return np.where(*map(value, part.args))
        if calls(part, "tvm_thread_invariant") or calls(part, "likely"):
            return value(part.args[0])
        return look_up(part)

    return value(expr)


def calls(expr: Expr, name: str) -> bool:
    return isinstance(expr, ir.Call) and isinstance(expr.op, ir.Op) and operator_name(expr) == name


def is_integer(expr: Expr) -> bool:
    return isinstance(expr.ty, ir.PrimType) and dtype_of(expr).startswith(("int", "uint", "bool"))


def is_narrow_float(expr: Expr) -> bool:
    is_float = isinstance(expr.ty, ir.PrimType) and dtype_of(expr).startswith("float")
    return is_float and bits_of(dtype_of(expr)) < 16


def constant(expr: Expr | int) -> int | None:
    """The value of an integer literal, or None for anything else."""
    if isinstance(expr, int):
        return expr
    return int(expr.value) if isinstance(expr, tirx.IntImm) else None


def dtype_of(expr: Expr) -> str:
    return str(expr.ty.dtype)


def bits_of(dtype: str) -> int:
    return int(tvm_ffi.dtype(dtype).bits)


def bytes_in(buffers: Iterable[Buffer], scope: str) -> int:
    """Of those in this scope. A symbolic size counts as 1."""
    return sum(
        math.prod(constant(size) or 1 for size in it.shape) * tvm_ffi.dtype(str(it.dtype)).itemsize
        for it in buffers
        if it.scope() == scope
    )


def cast(value: Expr | float, dtype: str) -> Expr:
    if isinstance(value, int | float):
        return tirx.const(value, dtype)
    return value if dtype_of(value) == dtype else value.astype(dtype)


def load(buffer: Buffer, *indices: Expr | int) -> Expr:
    return tirx.BufferLoad(buffer, list(indices))


def has_reduction(func: tirx.PrimFunc) -> bool:
    return any(axis.iter_type == tirx.IterVar.CommReduce for axis in find(func.body, tirx.IterVar))


def is_scheduled(func: tirx.PrimFunc) -> bool:
    return bool(func.attrs.get("tirx.is_scheduled", False))


def is_for_host(func: tirx.PrimFunc) -> bool:
    return bool(func.attrs.get("tirx.is_host_func", False))


def spell(extent: Expr) -> str:
    """A size as a message shows it."""
    if isinstance(extent, ir.Var):
        return str(extent.name)
    return f"({extent})" if constant(extent) is None else str(int(extent))


def operator_name(call: ir.Call) -> str:
    """The name of a call's operator without its dialect, such as `exp`."""
    return str(call.op.name).rpartition(".")[2]
