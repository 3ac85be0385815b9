"""A matmul's right operand as one expression of the tensors that Relax operators make it from."""

import contextlib
import math
import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import ml_dtypes
import numpy as np
from tvm import IRModule, relax, te

from dlight_ext import tir
from dlight_ext.patterns import Refusal
from dlight_ext.patterns.stages import Stage, read_blocks
from dlight_ext.tir import ir, tirx

Indices = Sequence[tir.Expr]
# What each variable of a block is bound to.
Definitions = Mapping[relax.Var, relax.Expr]

_RESHAPES = ("reshape", "expand_dims", "squeeze")
_MOVES = ("permute_dims", "broadcast_to", "repeat", *_RESHAPES)
_BINARY = {"add": operator.add, "subtract": operator.sub, "multiply": operator.mul}
_ARITHMETIC = ("astype", "dequantize", "call_tir", *_BINARY)
# Shared values are visited once for each use, and no decoder has nearly so many operators.
_MOST_OPERATORS = 64
_ZERO = tir.cast(0, "int64")


def shape_of(tensor: relax.Expr) -> list[tir.Expr] | None:
    shape = tensor.ty.shape if isinstance(tensor.ty, relax.TensorType) else None
    is_known = isinstance(shape, relax.ShapeExpr) and tensor.ty.dtype is not None
    return list(tensor.ty.shape.values) if is_known else None


def call_of(tensor: relax.Expr, definitions: Definitions, *names: str) -> relax.Call | None:
    """The call that defines it, if that is of one of these operators."""
    call = definitions.get(tensor)
    if not (isinstance(call, relax.Call) and isinstance(call.op, ir.Op)):
        return None
    return call if call.op.name.removeprefix("relax.") in names else None


def is_all_zero(tensor: relax.Expr, definitions: Definitions) -> bool:
    while (call := call_of(tensor, definitions, "astype", *_MOVES)) is not None:
        tensor = call.args[0]
    return isinstance(tensor, ir.GenericConst) and not tensor.value.numpy().any()


def _largest(tensor: relax.Expr, definitions: Definitions) -> float:
    """No element has a larger magnitude. It is infinite or NaN if one may be."""
    if (call := call_of(tensor, definitions, *_MOVES)) is not None:
        return _largest(call.args[0], definitions)
    if isinstance(tensor, ir.GenericConst):
        values = tensor.value.numpy()
        return float(np.abs([float(values.min()), float(values.max())]).max())
    dtype = dtype_of(tensor)
    if "int" in dtype:
        return 2.0 ** tir.bits_of(dtype)
    if (call := call_of(tensor, definitions, "astype")) is not None:
        with np.errstate(over="ignore"):
            return float(np.array(_largest(call.args[0], definitions)).astype(dtype))
    return math.inf


@dataclass(frozen=True, eq=False)
class _Read:
    """`value` stands for an element of the `tensor`-th argument."""

    value: tir.Var
    tensor: int
    indices: Indices


class Operand:
    """The element at (k, n). It looks through what moves elements, and if asked, arithmetic.

    Arithmetic may also be a function of `mod` that computes each element by itself.
    """

    def __init__(
        self, matrix: relax.Expr, definitions: Definitions, arithmetic: bool, mod: IRModule
    ) -> None:
        self._definitions, self._mod = definitions, mod
        self._names = (*_MOVES, *_ARITHMETIC) if arithmetic else _MOVES
        *batch, depth, columns = _shape(matrix)
        self._k, self._n = tirx.Var("k", "int64"), tirx.Var("n", "int64")
        self._extents = {self._k: int(depth), self._n: int(columns)}
        self.arguments: list[relax.Expr] = []
        self._reads: list[_Read] = []
        self._visits = 0
        batches = [_ZERO if _is_one(size) else tirx.Var("batch", "int64") for size in batch]
        self._value = self._element(matrix, [*batches, self._k, self._n])
        used = set(tir.find([list(read.indices) for read in self._reads], tir.Var))
        used |= set(tir.find(self._value, tir.Var)) - {read.value for read in self._reads}
        self.is_batched = not used <= set(self._extents)

    def at(self, arguments: Sequence[te.Tensor], k: tir.Expr, n: tir.Expr) -> tir.Expr:
        place = {self._k: k, self._n: n}
        elements = {
            read.value: arguments[read.tensor](*tir.substitute(list(read.indices), place))
            for read in self._reads
        }
        return tir.substitute(self._value, place | elements)

    def _element(self, tensor: relax.Expr, at: Indices) -> tir.Expr:
        call = call_of(tensor, self._definitions, *self._names)
        arguments = [] if call is None else call.args
        tensors = [it for it in arguments if isinstance(it.ty, relax.TensorType)]
        self._visits += 1
        if call is None or self._visits > _MOST_OPERATORS or None in map(shape_of, tensors):
            return self._stored(tensor, at)
        name, source = tir.operator_name(call), call.args[0]
        if name == "call_tir":
            return self._computed(tensor, call, at)
        if name == "dequantize":
            return self._dequantized(call, at)
        if name == "astype":
            return tir.cast(self._element(source, at), dtype_of(tensor))
        if name in _BINARY:
            # Relax wraps these at their own width, and C widens them first.
            if dtype_of(tensor) in ("int8", "uint8", "int16", "uint16"):
                return self._stored(tensor, at)
            return _BINARY[name](*(self._element(it, _broadcast(at, it)) for it in call.args))
        moved = _moved(call, _shape(tensor), at)
        return self._stored(tensor, at) if moved is None else self._element(source, moved)

    def _computed(self, tensor: relax.Expr, call: relax.Call, at: Indices) -> tir.Expr:
        func, arguments = self._mod[call.args[0]], list(getattr(call.args[1], "fields", ()))
        if (stage := _only_stage(func, [*arguments, tensor])) is None:
            return self._stored(tensor, at)
        passed = dict(zip(func.params, arguments, strict=False))

        def element(load: tir.Load) -> tir.Expr:
            return self._element(passed[load.source], [tir.cast(i, "int64") for i in load.indices])

        return tir.rewrite(stage.at(at), tir.Load, element)

    def _dequantized(self, call: relax.Call, at: Indices) -> tir.Expr:
        """As TVM defines it, which clips a 16-bit result that would overflow."""

        def parameter(tensor: relax.Expr) -> tir.Expr:
            place = [_ZERO if _is_one(size) else at[call.attrs.axis] for size in _shape(tensor)]
            return self._element(tensor, place)

        codes, scale, zero = call.args
        dtype, centred = str(call.attrs.out_dtype), self._element(codes, at)
        if not is_all_zero(zero, self._definitions):
            wide = "int32" if tir.is_integer(centred) and "int" in dtype_of(zero) else "float32"
            centred = tir.cast(centred, wide) - tir.cast(parameter(zero), wide)
        # A difference of bytes is exact in any float, so the product is rounded once either way.
        is_exact = dtype_of(codes) in ("int8", "uint8") and dtype_of(zero) == dtype_of(codes)
        working = dtype if is_exact and dtype_of(scale) == dtype else "float32"
        weight = tir.cast(centred, working) * tir.cast(parameter(scale), working)
        limit = float(ml_dtypes.finfo(dtype).max)
        if tir.bits_of(dtype) == 16 and not self._largest_weight(call) <= limit:
            weight = tirx.max(tirx.min(weight, tir.cast(limit, working)), tir.cast(-limit, working))
        return tir.cast(weight, dtype)

    def _largest_weight(self, dequantize: relax.Call) -> float:
        codes, scale, zero = (_largest(it, self._definitions) for it in dequantize.args)
        return (codes + zero) * scale

    def _stored(self, tensor: relax.Expr, at: Indices) -> tir.Expr:
        at = [tir.simplify(index, self._extents) for index in at]
        if (view := self._as_matrix(tensor, at)) is not None:
            tensor, at = relax.op.reshape(tensor, view[0]), view[1]
        if not any(tensor.same_as(it) for it in self.arguments):
            self.arguments.append(tensor)
        position = next(i for i, it in enumerate(self.arguments) if tensor.same_as(it))
        dtype = dtype_of(tensor if view is None else tensor.args[0])
        self._reads.append(_Read(tirx.Var("element", dtype), position, at))
        return self._reads[-1].value

    def _as_matrix(self, tensor: relax.Expr, at: Indices) -> tuple[list[int], Indices] | None:
        """A shape with one axis for n and one for k, for a tensor that is stored in blocks."""
        sizes, axes = _fixed(_shape(tensor)), list(self._extents)
        uses = [[tir.uses(index, [var]) for var in axes] for index in at]
        is_simple = all(sum(each) < 2 for each in (*uses, *zip(*uses, strict=True)))
        if is_simple or sizes is None or not set(tir.find(list(at), tir.Var)) <= set(axes):
            return None
        flat, steps = _flat(at, sizes), {}
        for var, extent in self._extents.items():
            points = dict.fromkeys(axes, 0) | {var: np.arange(extent)}
            places = np.broadcast_to(tir.evaluate(flat, points.__getitem__), extent)
            steps[var] = int(np.argmax(places != places[0])) or extent
        for order in (axes, axes[::-1]):
            shape = [-(-self._extents[var] // steps[var]) for var in order]
            indices = [var // steps[var] for var in order]
            distance = tir.simplify(flat - _flat(indices, shape), self._extents)
            if math.prod(shape) == math.prod(sizes) and tir.constant(distance) == 0:
                return shape, indices
        return None


def _only_stage(func: tirx.PrimFunc, tensors: list[relax.Expr]) -> Stage | None:
    """If the function is one expression of these tensors, whose shapes are fixed."""
    if len(func.params) != len(tensors) or not all(map(tirx.is_buffer_var, func.params)):
        return None
    for param, shape in zip(func.params, map(shape_of, tensors), strict=True):
        if shape is None or (sizes := _fixed(shape)) is None or sizes != _fixed(list(param.shape)):
            return None
    with contextlib.suppress(Refusal):
        stage, *others = read_blocks(func)
        if not others and not stage.reduced and stage.buffer.same_as(func.params[-1]):
            return stage
    return None


def _moved(call: relax.Call, shape: Indices, at: Indices) -> Indices | None:
    """Where an element of the result was in the first argument, if that can be said."""
    name, before = tir.operator_name(call), _shape(call.args[0])
    if name == "broadcast_to":
        return _broadcast(at, call.args[0])
    if name == "permute_dims":
        axes = reversed(range(len(at))) if call.attrs.axes is None else map(int, call.attrs.axes)
        places = {axis % len(at): index for axis, index in zip(axes, at, strict=True)}
        return [places[axis] for axis in range(len(at))]
    if name == "repeat":
        if call.attrs.axis is None:
            return None
        axis = int(call.attrs.axis) % len(at)
        return [it // int(call.attrs.repeats) if i == axis else it for i, it in enumerate(at)]
    return _reshaped(at, shape, before)


def _reshaped(at: Indices, shape: Indices, before: Indices) -> Indices | None:
    def long(values: Indices, sizes: Indices) -> list[tir.Expr]:
        return [value for value, size in zip(values, sizes, strict=True) if not _is_one(size)]

    if tir.same(long(shape, shape), long(before, before)):
        indices = iter(long(at, shape))
        return [_ZERO if _is_one(size) else next(indices) for size in before]
    sizes, old = _fixed(shape), _fixed(before)
    if sizes is None or old is None:
        return None
    return [_flat(at, sizes) // math.prod(old[i + 1 :]) % size for i, size in enumerate(old)]


def _broadcast(at: Indices, tensor: relax.Expr) -> Indices:
    shape = _shape(tensor)
    last = at[len(at) - len(shape) :]
    return [_ZERO if _is_one(size) else index for index, size in zip(last, shape, strict=True)]


def _flat(at: Indices, sizes: Sequence[int]) -> tir.Expr:
    return sum((index * math.prod(sizes[i + 1 :]) for i, index in enumerate(at)), _ZERO)


def _fixed(shape: Indices) -> list[int] | None:
    return list(map(int, shape)) if all(map(tir.constant, shape)) else None


def _is_one(size: tir.Expr) -> bool:
    return tir.constant(size) == 1


def _shape(tensor: relax.Expr) -> list[tir.Expr]:
    return list(tensor.ty.shape.values)


def dtype_of(tensor: relax.Expr) -> str:
    return str(tensor.ty.dtype.dtype)
