"""Evaluates a TIR expression for all values of its axes at once.

What depends on no tensor, such as index arithmetic, is worked out in NumPy and in its own type.
16-bit floats are held in float32, and rounded where they are stored or cast.
"""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from tvm import ir

from dlight_ext import tir
from dlight_ext.patterns import Refusal
from dlight_ext.patterns.stages import Axis, Stage
from dlight_ext.tir import tirx
from dlight_ext.tpu import indexing

WIDE_HINT = 'call jax.config.update("jax_enable_x64", True), or use a 32-bit type'
_NARROW_FLOATS = ("float16", "bfloat16")
_INT32 = np.iinfo(np.int32)


def _divide(xp: Any, a: Any, b: Any) -> Any:
    return a / b if xp.issubdtype(a.dtype, xp.floating) else (a - xp.fmod(a, b)) // b


def _same_in_both(name: str) -> Callable[..., Any]:
    return lambda xp, *operands: getattr(xp, name)(*operands)


def _plain(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda xp, *operands: function(*operands)


# Each takes NumPy or jax.numpy, then the operands.
_BINARY: dict[type, Callable[..., Any]] = {
    tirx.Add: _plain(operator.add),
    tirx.Sub: _plain(operator.sub),
    tirx.Mul: _plain(operator.mul),
    tirx.Div: _divide,
    tirx.Mod: _same_in_both("fmod"),
    tirx.FloorDiv: _plain(operator.floordiv),
    tirx.FloorMod: _plain(operator.mod),
    tirx.Min: _same_in_both("minimum"),
    tirx.Max: _same_in_both("maximum"),
    tirx.EQ: _plain(operator.eq),
    tirx.NE: _plain(operator.ne),
    tirx.LT: _plain(operator.lt),
    tirx.LE: _plain(operator.le),
    tirx.GT: _plain(operator.gt),
    tirx.GE: _plain(operator.ge),
    tirx.And: _plain(operator.and_),
    tirx.Or: _plain(operator.or_),
    tirx.BitwiseAnd: _plain(operator.and_),
    tirx.BitwiseOr: _plain(operator.or_),
    tirx.BitwiseXor: _plain(operator.xor),
    tirx.LShift: _plain(operator.lshift),
    tirx.RShift: _plain(operator.rshift),
}
_SAME_NAME = (
    *("exp", "exp2", "log", "log2", "log10", "log1p", "sqrt", "pow", "fmod", "hypot", "copysign"),
    *("sin", "cos", "tan", "sinh", "cosh", "tanh", "asin", "acos", "atan", "atan2"),
    *("asinh", "acosh", "atanh", "floor", "ceil", "trunc", "round", "isnan"),
)
_CALLS: dict[str, Callable[..., Any]] = {
    **{name: _same_in_both(name) for name in _SAME_NAME},
    "fabs": _same_in_both("abs"),
    "nearbyint": _same_in_both("round"),
    "if_then_else": _same_in_both("where"),
    "likely": _plain(lambda condition: condition),
    "rsqrt": _plain(jax.lax.rsqrt),
    "sigmoid": _plain(jax.lax.logistic),
    "erf": _plain(jax.lax.erf),
}


def _operation(expr: tir.Expr) -> tuple[Callable[..., Any], Sequence[tir.Expr]]:
    if type(expr) in _BINARY:
        return _BINARY[type(expr)], (expr.a, expr.b)
    if isinstance(expr, tirx.Not | tirx.BitwiseNot):
        return _plain(operator.invert), (expr.a,)
    if isinstance(expr, tirx.Select):
        return _CALLS["if_then_else"], (expr.condition, expr.true_value, expr.false_value)
    if isinstance(expr, tirx.Cast):
        return _plain(lambda value: value), (expr.value,)
    if isinstance(expr, ir.Call) and tir.operator_name(expr) in _CALLS:
        return _CALLS[tir.operator_name(expr)], expr.args
    construct = expr.op.name if isinstance(expr, ir.Call) else type(expr).__name__
    raise Refusal(f"it uses {construct}")


def check_translatable(expr: tir.Expr) -> None:
    """Raise a Refusal that names the first construct without a translation."""
    if isinstance(expr, tir.Load):
        operands = expr.indices
    elif isinstance(expr, tir.Var | tirx.IntImm | tirx.FloatImm):
        operands = ()
    else:
        operands = _operation(expr)[1]
    for operand in operands:
        check_translatable(operand)
    try:
        np.dtype(tir.dtype_of(expr))
    except TypeError:
        raise Refusal(f"it uses the type {tir.dtype_of(expr)}") from None


def is_narrowed(dtype: Any) -> bool:
    """Whether JAX, as it is configured, would keep fewer bits of this type."""
    return jax.dtypes.canonicalize_dtype(np.dtype(dtype)) != np.dtype(dtype)


def check_width(name: str, dtype: str) -> None:
    if is_narrowed(dtype):
        raise Refusal(f"{name} is {dtype}, which JAX would narrow: {WIDE_HINT}")


def on_device(array: Any) -> Any:
    """All but a 64-bit array of NumPy's, which stays exact there until a tensor meets it."""
    return array if is_narrowed(array.dtype) else jnp.asarray(array)


def size_of(extent: tir.Expr, sizes: Mapping[tir.Var, Any]) -> int:
    return int(Scope(sizes, {}).evaluate(extent))


class Scope:
    """Values for variables and buffers. Axis i of every result belongs to the i-th of `axes`.

    A result has 1 for each axis that it does not depend on. `producers` are the stages that a
    gather may compute for the gathered elements alone.
    """

    def __init__(
        self,
        sizes: Mapping[tir.Var, Any],
        buffers: Mapping[tir.Buffer, jax.Array],
        axes: Sequence[Axis] = (),
        producers: Mapping[tir.Buffer, Stage] | None = None,
    ) -> None:
        self.shape = tuple(size_of(axis.extent, sizes) for axis in axes)
        self._sizes, self._buffers, self._producers = sizes, buffers, producers or {}
        self._extents = {axis.var: size for axis, size in zip(axes, self.shape, strict=True)}
        self.values: dict[tir.Var, Any] = {
            var: np.asarray(size, _held_as(tir.dtype_of(var))) for var, size in sizes.items()
        }
        for var, grid in zip(self._extents, np.indices(self.shape, sparse=True), strict=True):
            self.values[var] = grid.astype(tir.dtype_of(var))

    def array(self, expr: tir.Expr) -> jax.Array:
        """The value on the device, with all its axes."""
        value = jnp.asarray(_for_device(self.evaluate(expr)))
        return value.reshape(value.shape or (1,) * len(self.shape))

    def evaluate(self, expr: tir.Expr) -> Any:
        dtype = tir.dtype_of(expr)
        if isinstance(expr, tirx.IntImm | tirx.FloatImm):
            return np.asarray(expr.value, _held_as(dtype))
        if isinstance(expr, tir.Var):
            return self.values[expr]
        if isinstance(expr, tir.Load):
            value = self._load(expr)
            # On the device, a 64-bit buffer is held in 32 bits, which its values are known to fit.
            is_held_narrow = isinstance(value, jax.Array) and is_narrowed(dtype)
            return value if is_held_narrow else value.astype(_held_as(dtype))
        function, parts = _operation(expr)
        operands = [self.evaluate(part) for part in parts]
        if not any(isinstance(operand, jax.Array) for operand in operands):
            # Both sides of a condition are computed, so either may divide by zero.
            with np.errstate(all="ignore"):
                value = function(np, *operands)
        else:
            value = function(jnp, *map(_for_device, operands))
        if isinstance(expr, tirx.Cast) and dtype in _NARROW_FLOATS:
            value = self._rounded(value, dtype)
        if isinstance(value, jax.Array) and is_narrowed(dtype):
            # A choice between values that fit needs no proof.
            is_choice = function is _CALLS["if_then_else"] or isinstance(expr, tirx.Min | tirx.Max)
            return value if is_choice else value.astype(self._narrow_enough(expr))
        return value.astype(_held_as(dtype))

    def _rounded(self, value: Any, dtype: str) -> Any:
        return value.astype(dtype)

    def _narrow_enough(self, expr: tir.Expr) -> str:
        """Indices are often widened to int64, which is harmless to undo if they provably fit."""
        if tir.dtype_of(expr) == "int64":
            low, high = tir.bounds(tir.substitute(expr, self._sizes), self._extents)
            if low >= _INT32.min and high <= _INT32.max:
                return "int32"
        raise Refusal(f"it computes in {tir.dtype_of(expr)}, which JAX would narrow: {WIDE_HINT}")

    def _load(self, load: tir.Load) -> Any:
        array = self._buffers[load.source]
        if (shape := self._as_reshape(load, array)) is not None:
            return array.reshape(shape)
        indices = [self.evaluate(index) for index in load.indices]
        if load.source in self._producers and any(isinstance(i, jax.Array) for i in indices):
            return self.array(self._producers[load.source].at(load.indices))
        if not any(isinstance(it, jax.Array) for it in (array, *indices)) and array.size:
            pairs = zip(indices, array.shape, strict=True)
            return array[tuple(index.astype(np.int64).clip(0, size - 1) for index, size in pairs)]
        array = jnp.asarray(_for_device(array))
        return indexing.read(array, [_for_device(index) for index in indices], len(self.shape))

    def _as_reshape(self, load: tir.Load, array: jax.Array) -> list[int] | None:
        """The result's shape, if the load visits the whole array in memory order."""
        indices = list(load.indices)
        is_plain = all(isinstance(index, tir.Var | tirx.IntImm) for index in indices)
        shape = [size if tir.uses(indices, [var]) else 1 for var, size in self._extents.items()]
        if is_plain or tir.find(indices, tir.Load) or not 0 < array.size == math.prod(shape):
            return None
        used = [var if size > 1 else 0 for var, size in zip(self._extents, shape, strict=True)]
        distance = tir.substitute(_flat(indices, array.shape) - _flat(used, shape), self._sizes)
        return shape if tir.constant(tir.simplify(distance, self._extents)) == 0 else None


class KernelScope(Scope):
    """Evaluates expressions without loads inside a kernel, where float16 does not exist."""

    def __init__(self, sizes: Mapping[tir.Var, Any], values: Mapping[tir.Var, Any]) -> None:
        super().__init__(sizes, {})
        self.values.update(values)

    def _rounded(self, value: Any, dtype: str) -> Any:
        return value


def _flat(indices: Sequence[tir.Expr | int], shape: Sequence[int]) -> tir.Expr:
    flat = tir.cast(0, "int64")
    for index, size in zip(indices, shape, strict=True):
        flat = flat * size + tir.cast(index, "int64")
    return flat


def _held_as(dtype: str) -> str:
    return "float32" if dtype in _NARROW_FLOATS else dtype


def _for_device(value: Any) -> Any:
    if isinstance(value, jax.Array) or not is_narrowed(value.dtype):
        return value
    narrow = value.astype(jax.dtypes.canonicalize_dtype(value.dtype))
    if not np.array_equal(narrow, value, equal_nan=True):
        raise Refusal(f"it computes in {value.dtype}, which JAX would narrow: {WIDE_HINT}")
    return narrow
