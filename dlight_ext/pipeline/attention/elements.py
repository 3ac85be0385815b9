"""Follows one element of a tensor back through the operators that made it."""

import math
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from tvm import relax

from dlight_ext import tir
from dlight_ext.pipeline.operands import Definitions, call_of, dtype_of, shape_of
from dlight_ext.tir import ir, tirx

_RESHAPES = ("reshape", "expand_dims", "squeeze")
_FILLS = {"zeros": 0, "zeros_like": 0, "ones": 1, "ones_like": 1, "full": None, "full_like": None}
# Each on NumPy's scalars, and on expressions of integers if we may compute it in a kernel.
_OPERATORS: dict[str, tuple[Callable[..., Any], Callable[..., tir.Expr] | None]] = {
    "add": (np.add, operator.add),
    "subtract": (np.subtract, operator.sub),
    "multiply": (np.multiply, operator.mul),
    "equal": (np.equal, tirx.EQ),
    "not_equal": (np.not_equal, tirx.NE),
    "less": (np.less, tirx.LT),
    "less_equal": (np.less_equal, tirx.LE),
    "greater": (np.greater, tirx.GT),
    "greater_equal": (np.greater_equal, tirx.GE),
    "divide": (np.divide, None),
    "negative": (np.negative, None),
    "power": (np.power, None),
    "sqrt": (np.sqrt, None),
    "rsqrt": (lambda it: 1 / np.sqrt(it), None),
}
_LOGIC = {"logical_not": tirx.Not, "logical_and": tirx.And, "logical_or": tirx.Or}
_LOGIC |= {name.replace("logical", "bitwise"): it for name, it in _LOGIC.items()}
# A kernel computes a mask again for each head, so a long formula is better computed once.
_MOST_DEPTH, _MOST_NODES = 12, 40
_ZERO = tir.cast(0, "int64")


@dataclass(frozen=True, eq=False)
class Element:
    """An operator's scalar operand is a tensor of no axes."""

    tensor: relax.Expr
    at: Sequence[tir.Expr]

    @property
    def dtype(self) -> str:
        return (tir.dtype_of if _is_scalar(self.tensor) else dtype_of)(self.tensor)

    @property
    def shape(self) -> list[tir.Expr]:
        return [] if _is_scalar(self.tensor) else list(self.tensor.ty.shape.values)

    def is_same(self, other: "Element") -> bool:
        return self.tensor.same_as(other.tensor) and tir.same(list(self.at), list(other.at))


class Tracer:
    """Indices are expressions of the variables in `extents`. `buffers` stand for tensors."""

    def __init__(self, definitions: Definitions) -> None:
        self._definitions = definitions
        self.extents: dict[tir.Var, tir.Expr] = {}
        self.buffers: dict[relax.Expr, tir.Buffer] = {}
        self._values: dict[tuple[relax.Expr, str], list[tuple[Element, tir.Expr]]] = {}

    def axis(self, name: str, extent: tir.Expr) -> tir.Var:
        var = tirx.Var(name, "int64")
        self.extents[var] = extent
        return var

    def element(self, tensor: relax.Expr, at: Sequence[tir.Expr]) -> Element:
        """With indices that count from the last axis, and are broadcast."""
        while isinstance(self._definitions.get(tensor), ir.Var | ir.GenericConst):
            tensor = self._definitions[tensor]
        shape = Element(tensor, ()).shape
        indices = zip(at[len(at) - len(shape) :], shape, strict=True)
        return Element(
            tensor,
            [_ZERO if _is_one(size) else tir.simplify(it, self.extents) for it, size in indices],
        )

    def call(self, element: Element, *names: str) -> relax.Call | None:
        """What made it, if that is one of these operators and its shapes and scalars are known."""
        call = call_of(element.tensor, self._definitions, *names)
        if call is None or not has_known_shapes(call):
            return None
        return call if all(map(_can_be_passed, filter(_is_scalar, call.args))) else None

    def operands(self, call: relax.Call, element: Element) -> list[Element]:
        """Of an elementwise operator."""
        return [self.element(it, element.at) for it in call.args]

    def before_move(self, element: Element) -> Element | None:
        """Where it was, if its operator only moves elements."""
        call = self.call(element, "permute_dims", "broadcast_to", "repeat", *_RESHAPES)
        if call is None:
            return None
        name, source, at = tir.operator_name(call), call.args[0], list(element.at)
        if name == "permute_dims":
            axes = reversed(range(len(at))) if call.attrs.axes is None else call.attrs.axes
            places = [int(axis) % len(at) for axis in axes]
            at = [at[places.index(axis)] for axis in range(len(at))]
        elif name == "repeat":
            if call.attrs.axis is None:
                return None
            at[int(call.attrs.axis)] //= int(call.attrs.repeats)
        elif name in _RESHAPES:
            if (reshaped := _reshaped(at, element.shape, list(source.ty.shape.values))) is None:
                return None
            at = reshaped
        elif not _broadcasts(source, element.shape):
            return None
        return self.element(source, at)

    def unmoved(self, element: Element) -> Element:
        while (earlier := self.before_move(element)) is not None:
            element = earlier
        return element

    def read(self, element: Element) -> tir.Load:
        if element.tensor not in self.buffers:
            self.buffers[element.tensor] = tirx.decl_buffer(element.shape, element.dtype)
        return tir.load(self.buffers[element.tensor], *element.at)

    def value(self, element: Element, depth: int = 0) -> tir.Expr:
        """A short expression that reads at most one element. Constants are worked out."""
        if _is_scalar(element.tensor):
            return element.tensor
        element = self.unmoved(element)
        known = self._values.setdefault((element.tensor, tir.hash_of(list(element.at))), [])
        if not any(element.is_same(it) for it, _ in known):
            found = self._computed(element, depth + 1) if depth < _MOST_DEPTH else None
            is_long = found is None or len(tir.find(found, tir.Expr)) > _MOST_NODES
            is_long = is_long or len(tir.find(found, tir.Load)) > 1
            known.append((element, self.read(element) if is_long else found))
        return next(value for it, value in known if element.is_same(it))

    def _computed(self, element: Element, depth: int) -> tir.Expr | None:
        if isinstance(element.tensor, ir.GenericConst):
            return _formula(element.tensor.value.numpy(), element.at)
        others = "arange", "tril", "triu", "astype", "where", "strided_slice"
        if (call := self.call(element, *_FILLS, *_OPERATORS, *_LOGIC, *others)) is None:
            return None
        name, dtype = tir.operator_name(call), element.dtype

        def operand(at: int) -> tir.Expr:
            return self.value(self.element(call.args[at], element.at), depth)

        if name in _FILLS:
            return (
                converted(operand(1), dtype)
                if _FILLS[name] is None
                else _number(_FILLS[name], dtype)
            )
        if name == "astype":
            return converted(operand(0), dtype)
        if name == "strided_slice":
            at = _before_slice(call, element.at)
            return None if at is None else self.value(self.element(call.args[0], at), depth)
        if name == "arange":
            start, _, step = call.args
            is_exact = dtype in ("int32", "int64") and all(map(tir.is_integer, (start, step)))
            return tir.cast(start + element.at[0] * step, dtype) if is_exact else None
        if name in ("tril", "triu"):
            if not tir.is_integer(call.args[1]):
                return None
            diagonal, column = element.at[-2] + call.args[1], element.at[-1]
            is_kept = column <= diagonal if name == "tril" else diagonal <= column
            return chosen(tir.simplify(is_kept, self.extents), operand(0), _number(0, dtype))
        values = [operand(at) for at in range(len(call.args))]
        if name == "where":
            return chosen(*values)
        return self._applied(name, values, dtype)

    def _applied(self, name: str, values: list[tir.Expr], dtype: str) -> tir.Expr | None:
        types = {tir.dtype_of(it) for it in values}
        if name in _LOGIC:
            return tir.simplify(_LOGIC[name](*values), self.extents) if types == {"bool"} else None
        on_numbers, on_integers = _OPERATORS[name]
        if on_integers is None and "float" not in dtype:
            return None
        if (folded := _folded(on_numbers, values, dtype)) is not None:
            return folded
        if on_integers is None or not types <= {"int32", "int64"}:
            return None
        values = [tir.cast(it, max(types)) for it in values]
        return tir.simplify(on_integers(*values), self.extents)


def has_known_shapes(call: relax.Call) -> bool:
    tensors = [it for it in (call, *call.args) if isinstance(it.ty, relax.TensorType)]
    shapes = list(map(shape_of, tensors))
    return all(it is not None and 0 not in map(tir.constant, it) for it in shapes)


def converted(value: tir.Expr, dtype: str) -> tir.Expr:
    if tir.dtype_of(value) == dtype:
        return value
    if tir.dtype_of(value) == "bool":
        return chosen(value, _number(1, dtype), _number(0, dtype))
    if (folded := _folded(lambda it: it, [value], dtype)) is not None:
        return folded
    return (
        tirx.NE(value, _number(0, tir.dtype_of(value))) if dtype == "bool" else value.astype(dtype)
    )


def chosen(condition: tir.Expr, if_true: tir.Expr, if_false: tir.Expr) -> tir.Expr:
    if _is_number(condition):
        return if_true if condition.value else if_false
    if tir.same(if_true, if_false) and _is_number(if_true) and if_true.value == if_false.value:
        return if_true
    if tir.dtype_of(if_true) == "bool" and _is_number(if_true) and _is_number(if_false):
        return condition if if_true.value else negated(condition)
    return tirx.Select(condition, if_true, if_false)


def negated(condition: tir.Expr) -> tir.Expr:
    return condition.a if isinstance(condition, tirx.Not) else tirx.Not(condition)


def _folded(function: Callable[..., Any], values: list[tir.Expr], dtype: str) -> tir.Expr | None:
    """For numbers, of which one may be a choice between two."""
    choices = [at for at, it in enumerate(values) if not _is_number(it)]
    if not choices:
        with np.errstate(all="ignore"):
            numbers = (np.array(it.value).astype(tir.dtype_of(it)) for it in values)
            return _number(function(*numbers), dtype)
    at, choice = choices[0], values[choices[0]]
    if len(choices) > 1 or not isinstance(choice, tirx.Select):
        return None
    sides = [
        _folded(function, [*values[:at], it, *values[at + 1 :]], dtype)
        for it in (choice.true_value, choice.false_value)
    ]
    return None if any(it is None for it in sides) else chosen(choice.condition, *sides)


def _formula(array: np.ndarray, at: Sequence[tir.Expr]) -> tir.Expr | None:
    """For a constant with one value, or with one up to a diagonal and another above it."""
    dtype = str(array.dtype)
    if not array.size or (array == array.flat[0]).all():
        return _number(array.flat[0], dtype) if array.size else None
    if array.ndim < 2:
        return None
    rows, columns = array.shape[-2:]
    first = array.reshape(-1, rows, columns)[0]
    below, above = first[-1, 0], first[0, -1]
    offset = int((first[0] == below).sum()) - 1
    if (array != np.where(np.tri(rows, columns, offset, bool), below, above)).any():
        return None
    return chosen(at[-1] <= at[-2] + offset, _number(below, dtype), _number(above, dtype))


def _number(value: Any, dtype: str) -> tir.Expr:
    exact = np.asarray(value).astype(dtype)
    return tirx.const(float(exact) if "float" in dtype else exact.item(), dtype)


def _is_number(value: tir.Expr) -> bool:
    return isinstance(value, tirx.IntImm | tirx.FloatImm)


def _is_scalar(operand: relax.Expr) -> bool:
    return isinstance(operand.ty, ir.PrimType)


def _can_be_passed(scalar: tir.Expr) -> bool:
    """To a kernel: a number, or arithmetic on sizes."""
    if tir.find(scalar, ir.Call) or tir.find(scalar, relax.DataflowVar):
        return False
    return _is_number(scalar) or tir.dtype_of(scalar) in ("int32", "int64")


def _before_slice(call: relax.Call, at: Sequence[tir.Expr]) -> list[tir.Expr] | None:
    """For a slice that takes every element from a fixed start, as of a model's longest mask."""
    if not all(isinstance(it, relax.Tuple) for it in call.args[1:]):
        return None
    axes, starts, _, *steps = (it.fields for it in call.args[1:])
    if any(tir.constant(step) != 1 for each in steps for step in each):
        return None
    before = list(at)
    for axis, start in zip(axes, map(tir.constant, starts), strict=True):
        if start is None or start < 0:
            return None
        before[int(axis)] += start
    return before


def _is_one(size: tir.Expr) -> bool:
    return tir.constant(size) == 1


def _broadcasts(tensor: relax.Expr, shape: Sequence[tir.Expr]) -> bool:
    """A symbolic size might be 1, or might not."""
    pairs = zip(reversed(list(tensor.ty.shape.values)), reversed(shape), strict=False)
    return all(_is_one(old) or tir.provably_equal(old, new) for old, new in pairs)


def _reshaped(
    at: Sequence[tir.Expr], shape: Sequence[tir.Expr], before: Sequence[tir.Expr]
) -> list[tir.Expr] | None:
    """By runs of axes that have as many elements on both sides."""
    new, old = (
        [axis for axis, size in enumerate(it) if not _is_one(size)] for it in (shape, before)
    )
    indices = [_ZERO] * len(before)
    while new or old:
        runs = ((new[:i], old[:j]) for i in range(1, len(new) + 1) for j in range(1, len(old) + 1))
        for merged, split in runs:
            sizes = math.prod(shape[it] for it in merged), math.prod(before[it] for it in split)
            if tir.provably_equal(*sizes):
                break
        else:
            return None
        flat = _ZERO
        for axis in merged:
            flat = flat * shape[axis] + at[axis]
        for axis in reversed(split[1:]):
            size = before[axis]
            # Flooring by a symbolic size prints invalid source.
            if tir.constant(size):
                flat, indices[axis] = flat // size, flat % size
            else:
                flat, indices[axis] = tirx.truncdiv(flat, size), tirx.truncmod(flat, size)
        indices[split[0]] = flat
        new, old = new[len(merged) :], old[len(split) :]
    return indices
