"""Evaluates an expression at many points at once: floats in float64, integers in their own type."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from tvm import ir

from dlight_ext import tir
from dlight_ext.measure.reference.nests import NoReferenceError, is_float
from dlight_ext.tir import tirx


class OutOfBoundsError(NoReferenceError):
    """The function reaches outside one of its buffers."""


def _divide(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return a / b if a.dtype.kind == "f" else (a - np.fmod(a, b)) // b


OPERATORS: dict[type, Any] = {
    tirx.Add: np.add,
    tirx.Sub: np.subtract,
    tirx.Mul: np.multiply,
    tirx.Div: _divide,
    tirx.Mod: np.fmod,
    tirx.FloorDiv: np.floor_divide,
    tirx.FloorMod: np.mod,
    tirx.Min: np.minimum,
    tirx.Max: np.maximum,
    tirx.EQ: np.equal,
    tirx.NE: np.not_equal,
    tirx.LT: np.less,
    tirx.LE: np.less_equal,
    tirx.GT: np.greater,
    tirx.GE: np.greater_equal,
    tirx.And: np.logical_and,
    tirx.Or: np.logical_or,
    tirx.BitwiseAnd: np.bitwise_and,
    tirx.BitwiseOr: np.bitwise_or,
    tirx.BitwiseXor: np.bitwise_xor,
    tirx.LShift: np.left_shift,
    tirx.RShift: np.right_shift,
}
# Those that NumPy does not have under TIR's name.
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "erf": np.vectorize(math.erf, otypes=[np.float64]),
    "exp10": lambda x: 10.0**x,
    "likely": lambda condition: condition,
    "nearbyint": np.rint,
    "popcount": np.bitwise_count,
    "round": np.rint,
    "rsqrt": lambda x: x**-0.5,
    "sigmoid": lambda x: 0.5 + 0.5 * np.tanh(x / 2),
}


def held_as(dtype: Any) -> np.dtype:
    return np.dtype("float64" if is_float(dtype) else str(dtype))


class Grid:
    """Every combination of the loops' values. A result has an axis for each loop, or none at all.

    An axis has length 1 where the result does not depend on that loop.
    """

    def __init__(
        self, values: Mapping[tir.Var, Any], loops: Mapping[tir.Var, np.ndarray] | None = None
    ) -> None:
        """`values` has the buffers' arrays, the scalars and the symbolic sizes."""
        loops = loops or {}
        self.shape = tuple(len(points) for points in loops.values())
        self._values, self._loops = values, dict(zip(loops, np.ix_(*loops.values()), strict=True))

    def evaluate(self, expr: tir.Expr, active: Any = True) -> np.ndarray:
        """Only where `active` holds is the value meant, and a load out of bounds an error."""
        with np.errstate(all="ignore"):
            return np.asarray(self._evaluate(expr, active), held_as(tir.dtype_of(expr)))

    def where(self, conditions: Sequence[tir.Expr]) -> Any:
        active: Any = True
        for condition in conditions:
            active = active & self.evaluate(condition, active)
        return active

    def position(self, buffer: tir.Buffer, indices: Sequence[tir.Expr], active: Any) -> list[Any]:
        sizes = zip(indices, self._values[buffer].shape, strict=True)
        return [_inside(self.evaluate(i, active), size, active, buffer.name) for i, size in sizes]

    def _evaluate(self, expr: tir.Expr, active: Any) -> Any:
        if isinstance(expr, tirx.IntImm):
            return expr.value
        if isinstance(expr, tirx.FloatImm):  # The literal is what its type can hold.
            return np.asarray(expr.value).astype(tir.dtype_of(expr))
        if isinstance(expr, tir.Var):
            return self._loops[expr] if expr in self._loops else self._values[expr]
        if isinstance(expr, tir.Load):
            position = self.position(expr.source, expr.indices, active)
            return _read(self._values[expr.source], position)
        if isinstance(expr, tirx.Cast):
            return self.evaluate(expr.value, active)
        if isinstance(expr, tirx.Let):
            return self.evaluate(tir.substitute(expr.body, {expr.var: expr.value}), active)
        if isinstance(expr, tirx.Not | tirx.BitwiseNot):
            return ~self.evaluate(expr.a, active)
        if isinstance(expr, tirx.Select):
            return self._choose(expr.condition, expr.true_value, expr.false_value, active=active)
        if isinstance(expr, ir.Call):
            return self._call(expr, active)
        if type(expr) not in OPERATORS:
            raise NoReferenceError(f"it uses {type(expr).__name__}")
        a = self.evaluate(expr.a, active)
        if isinstance(expr, tirx.And | tirx.Or):
            active = active & (a if isinstance(expr, tirx.And) else ~a)
        return OPERATORS[type(expr)](a, self.evaluate(expr.b, active))

    def _choose(self, condition: tir.Expr, *sides: tir.Expr, active: Any) -> np.ndarray:
        holds = self.evaluate(condition, active)
        if_true = self.evaluate(sides[0], active & holds)
        return np.where(holds, if_true, self.evaluate(sides[1], active & ~holds))

    def _call(self, call: ir.Call, active: Any) -> Any:
        name, arguments = tir.operator_name(call), list(call.args)
        if name == "if_then_else":
            return self._choose(*arguments, active=active)
        if name == "call_pure_extern" and arguments[0].value == "below":
            index, size = (self.evaluate(argument, active) for argument in arguments[1:])
            return _inside(index, int(size), active, "an intermediate")
        if name == "reinterpret":
            bits = self.evaluate(arguments[0], active).astype(tir.dtype_of(arguments[0]))
            return bits.view(tir.dtype_of(call))
        function = _FUNCTIONS.get(name, getattr(np, name, None))
        if name not in _FUNCTIONS and not isinstance(function, np.ufunc):
            raise NoReferenceError(f"it calls {name}")
        assert function is not None
        return function(*(self.evaluate(argument, active) for argument in arguments))


def _inside(index: np.ndarray, size: int, active: Any, name: str) -> np.ndarray:
    outside = (index < 0) | (index >= size)
    if not outside.any():
        return index
    if (outside & active).any():
        raise OutOfBoundsError(f"it reaches outside {name}")
    return np.where(outside, 0, index)


def _read(array: np.ndarray, position: Sequence[np.ndarray]) -> np.ndarray:
    """`array[position]`. Where each index runs along its own axis, that takes a third the time."""
    along = [[axis for axis, size in enumerate(index.shape) if size != 1] for index in position]
    axes = [axis for each in along for axis in each]
    if any(len(each) > 1 for each in along) or len(set(axes)) < len(axes) or not array.size:
        return array[tuple(position)]
    shape = np.broadcast_shapes(*(index.shape for index in position))
    picks = [index.ravel().astype(np.intp) for index in position]
    part = array[tuple(slice(pick.min(), pick.max() + 1) for pick in picks)]
    if part.size < math.prod(shape):  # Widen a scale once, not for each of its weights.
        part = part.astype(held_as(array.dtype), copy=False)
    for axis, pick in enumerate(picks):
        if not (np.diff(pick) == 1).all():
            part = part[(slice(None),) * axis + (pick - pick.min(),)]
    return np.squeeze(part).transpose(np.argsort(axes)).reshape(shape)
