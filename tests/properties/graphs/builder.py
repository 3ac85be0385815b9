"""Builds a Relax function and its float64 results together, an operator at a time."""

from contextlib import ExitStack
from dataclasses import dataclass

import numpy as np
from tvm import relax, tirx, topi
from tvm.relax import op
from tvm.relax.utils import gen_call_tir_inputs

from dlight_ext import tir


@dataclass(frozen=True, eq=False)
class Value:
    """A tensor of the graph, and what it should hold: floats in float64, integers in int64."""

    graph: "Graph"
    expr: relax.Expr
    array: np.ndarray

    @property
    def shape(self):
        """Integers, and variables for symbolic sizes."""
        return [tir.constant(size) or size for size in self.expr.ty.shape.values]

    @property
    def dtype(self):
        return str(self.expr.ty.dtype.dtype)

    def map(self, operator, reference, *others):
        """`operator` takes this and the others as Relax values, and `reference` as arrays."""
        values = [it if isinstance(it, Value) else self._number(it) for it in (self, *others)]
        expr = self.graph.builder.emit(operator(*(it.expr for it in values)))
        return Value(self.graph, expr, np.asarray(reference(*(it.array for it in values))))

    def _number(self, number):
        return self.graph.constant(np.array(number, self.dtype))

    def __add__(self, other):
        return self.map(op.add, np.add, other)

    def __sub__(self, other):
        return self.map(op.subtract, np.subtract, other)

    def __mul__(self, other):
        return self.map(op.multiply, np.multiply, other)

    def __matmul__(self, other):
        return self.map(op.matmul, np.matmul, other)

    def astype(self, dtype):
        """The reference is not rounded."""
        return self.map(lambda it: op.astype(it, dtype), lambda it: it.astype(_held_as(dtype)))

    def reshape(self, *shape):
        sizes = self.graph.sizes_of(shape)
        return self.map(lambda it: op.reshape(it, shape), lambda it: it.reshape(sizes))

    def transpose(self, *axes):
        axes = axes or None
        return self.map(lambda it: op.permute_dims(it, axes), lambda it: it.transpose(axes))


def _held_as(dtype):
    return "float64" if "float" in dtype else "int64"


class Graph:
    """`size` is what each symbolic size is in this run. Nothing in the module depends on it."""

    def __init__(self, dice, size):
        self.dice, self.builder = dice, relax.BlockBuilder()
        self.arguments, self.outputs = [], []
        self._params, self._size, self._scopes = [], size, ExitStack()
        self._seed, self._draws = dice.random.getrandbits(32), 0
        self._block = ExitStack()

    def __enter__(self):
        self._scopes.enter_context(self.builder.function("main"))
        self._block.enter_context(self.builder.dataflow())
        return self

    def __exit__(self, kind, *_):
        if kind is None:
            results = self.builder.emit_output(relax.Tuple([it.expr for it in self.outputs]))
        self._block.close()
        if kind is None:
            self.builder.emit_func_output(results, self._params)
        self._scopes.__exit__(kind, *_)

    def symbol(self, name):
        return tirx.Var(name, "int64")

    def sizes_of(self, shape):
        return [size if isinstance(size, int) else self._size for size in shape]

    def rng(self):
        """A new stream each time, so that the constants are the same whatever the sizes are."""
        self._draws += 1
        return np.random.default_rng([self._seed, self._draws])

    def normal(self, shape, dtype, scale=1.0):
        return (self.rng().standard_normal(self.sizes_of(shape)) * scale).astype(dtype)

    def integers(self, shape, dtype):
        limits = np.iinfo(dtype)
        return self.rng().integers(limits.min, limits.max, self.sizes_of(shape), dtype, True)

    def constant(self, array):
        return Value(self, relax.const(array), array.astype(_held_as(str(array.dtype))))

    def input(self, array, shape=None):
        type = relax.TensorType(array.shape if shape is None else shape, str(array.dtype))
        self._params.append(relax.Var(f"input{len(self._params)}", type))
        self.arguments.append(array)
        return Value(self, self._params[-1], array.astype(_held_as(str(array.dtype))))

    def overwritten(self, value):
        """With a new input, in place, as a cache is. It must be the value's last use."""
        new = self.input(self.normal(value.shape, value.dtype), value.shape)
        func, _, _ = gen_call_tir_inputs(topi.identity, new.expr)
        copy = self.builder.add_func(func, "overwrite")
        return new.map(
            lambda new, old: op.call_tir_inplace(copy, [new, old], [1], old.ty),
            lambda new, _: new,
            value,
        )
