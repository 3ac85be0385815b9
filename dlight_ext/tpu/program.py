"""The function that `to_jax` returns."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from tvm import IRModule

from dlight_ext import tir
from dlight_ext.patterns import Refusal
from dlight_ext.tpu.expressions import Scope, check_width, is_narrowed, size_of
from dlight_ext.tpu.function import (
    Signature,
    TirFunction,
    bind_sizes,
    is_known,
    translating,
)
from dlight_ext.tpu.graph import Step, Tensor, read_graph
from dlight_ext.tpu.products import Matrix
from dlight_ext.tpu.settings import Settings

# Arrays by the index of their tensor, and converted weights by the index of their step.
Held = tuple[dict[int, jax.Array], dict[int, Matrix]]
# Inputs, each with its shape or, for a scalar, its value.
Given = tuple[tuple[Any, Any], ...]


class JaxFunction:
    """Takes the inputs and returns the outputs. It is compiled once for each set of shapes."""

    def __init__(self, mod: IRModule, name: str, settings: Settings) -> None:
        self.__name__ = name
        with translating(name):
            self._graph = read_graph(mod, name)
        functions = self._graph.functions.items()
        self._functions = {key: TirFunction(key, func, settings) for key, func in functions}
        self.input_count = len(self._graph.inputs)
        self._compiled = jax.jit(self._finish, static_argnums=0)

    def __call__(self, *inputs: Any) -> Any:
        return self._call(self._graph.inputs, (), (self._constants(wide=False), {}), *inputs)

    def prepare(self, *inputs: Any) -> jax.tree_util.Partial:
        """Do once whatever depends on these inputs alone, such as converting weights.

        Pass None for each input that changes between calls. The result is a function of those.
        It is also a pytree of the arrays it holds, so it can be an argument under `jax.jit`.
        """
        with translating(self.__name__):
            _check_count(self._graph.inputs, inputs, "it takes")
            pairs = list(zip(self._graph.inputs, inputs, strict=True))
            fixed = [(declared, value) for declared, value in pairs if value is not None]
            given, arrays = _checked(fixed)
            sizes = _sizes(given)
        arrays, matrices = held = ({**self._graph.constants, **arrays}, dict[int, Matrix]())
        needed = {tensor.index for tensor in jax.tree.leaves(self._graph.result)}
        for position, step in enumerate(self._graph.steps):
            if self._functions[step.function].has_wide_outputs:  # No pytree could keep them.
                weights, others, _ = self._tensors_of(step)
                needed |= {*weights, *others}
            else:
                needed |= self._advance(position, sizes, held)
        needed -= set(self._constants(wide=True))
        kept = {index: jnp.asarray(array) for index, array in arrays.items() if index in needed}
        remaining = tuple(declared for declared, value in pairs if value is None)
        call = functools.partial(self._call, remaining, given)
        # The lambda keeps Partial from merging with functools.partial, whose arguments are static.
        return jax.tree_util.Partial(lambda *rest: call(*rest), (kept, matrices))

    def input_shapes(self, sizes: Mapping[str, int]) -> tuple[Any, ...]:
        """A ShapeDtypeStruct for each input tensor, given the symbolic sizes by name."""

        def described(tensor: Tensor) -> jax.ShapeDtypeStruct:
            values = {var: sizes[var.name] for var in tir.find(list(tensor.shape), tir.Var)}
            return jax.ShapeDtypeStruct([size_of(it, values) for it in tensor.shape], tensor.dtype)

        return jax.tree.map(described, self._graph.inputs)

    def _constants(self, wide: bool) -> dict[int, Any]:
        """Those that JAX would narrow are never arguments. NumPy computes with them instead."""
        constants = self._graph.constants.items()
        return {index: array for index, array in constants if is_narrowed(array.dtype) == wide}

    def _call(self, declared: Sequence[Any], earlier: Given, held: Held, *inputs: Any) -> Any:
        with translating(self.__name__):
            _check_count(declared, inputs, "it takes")
            given, arrays = _checked(list(zip(declared, inputs, strict=True)))
        return self._compiled(_Static((*earlier, *given)), ({**held[0], **arrays}, held[1]))

    def _finish(self, given: "_Static", held: Held) -> Any:
        with translating(self.__name__):
            sizes = _sizes(given.pairs)
            for tensor in self._graph.tensors:
                if not is_known(list(tensor.shape), sizes):
                    raise Refusal(f"no input has a size that tells the shape of {tensor.name}")
        arrays, matrices = self._constants(wide=True) | held[0], dict(held[1])
        # Only the steps that lead to the result: `prepare` drops what those before them read.
        wanted = {tensor.index for tensor in jax.tree.leaves(self._graph.result)} - set(arrays)
        pending = []
        for position, step in reversed(list(enumerate(self._graph.steps))):
            weights, others, outputs = self._tensors_of(step)
            if wanted.intersection(outputs):
                pending.append(position)
                wanted |= {*others, *(() if position in matrices else weights)} - set(arrays)
        for position in reversed(pending):
            self._advance(position, sizes, (arrays, matrices))
        with translating(self.__name__):
            for tensor in jax.tree.leaves(self._graph.result):
                check_width(tensor.name, tensor.dtype)
        return jax.tree.map(lambda tensor: arrays[tensor.index], self._graph.result)

    def _advance(self, position: int, sizes: dict[Any, Any], held: Held) -> set[int]:
        """Do as much of a step as its known inputs allow. Returns the tensors it still needs."""
        step, (arrays, matrices) = self._graph.steps[position], held
        function = self._functions[step.function]
        weights, others, outputs = self._tensors_of(step)
        signature = _signature(step, sizes)
        if weights and position not in matrices:
            if not set(weights) <= set(arrays) or not function.can_convert(signature):
                return {*weights, *others}
            matrices[position] = function.convert(signature, [arrays[i] for i in weights])
        if None in signature or not set(others) <= set(arrays):
            return set(others)
        results = function.run(signature, [arrays[i] for i in others], matrices.pop(position, None))
        arrays.update(zip(outputs, results, strict=True))
        return set()

    def _tensors_of(self, step: Step) -> tuple[list[int], list[int], list[int]]:
        """The indices of a step's weights, of its other inputs, and of its outputs."""
        function = self._functions[step.function]
        passed = dict(zip(function.params, step.arguments, strict=True))
        return (
            [passed[function.inputs[i]].index for i in function.weights],
            [passed[function.inputs[i]].index for i in function.other_inputs],
            [passed[output].index for output in function.outputs],
        )


class _Static:
    """`Given` as a key for JAX's cache. TVM's variables answer == with an expression."""

    def __init__(self, pairs: Given) -> None:
        self.pairs = pairs
        self._key = tuple((hash(declared), value) for declared, value in pairs)

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Static) and self._key == other._key


def _signature(step: Step, sizes: dict[Any, Any]) -> Signature:
    def entry(argument: Any) -> Any:
        if not isinstance(argument, Tensor):
            return Scope(sizes, {}).evaluate(argument).item() if is_known(argument, sizes) else None
        if not is_known(list(argument.shape), sizes):
            return None
        return tuple(size_of(extent, sizes) for extent in argument.shape)

    return tuple(map(entry, step.arguments))


def _sizes(given: Given) -> dict[Any, Any]:
    return bind_sizes(
        [
            (it.name, it.shape, value) if isinstance(it, Tensor) else (it.name, [it], [value])
            for it, value in given
        ]
    )


def _check_count(declared: Sequence[Any], values: Any, subject: str) -> None:
    count = len(values) if isinstance(values, tuple | list) else None
    if count != len(declared):
        names = ", ".join("a tuple" if isinstance(it, tuple) else it.name for it in declared[:8])
        more = ", ..." if len(declared) > 8 else ""
        found = type(values).__name__ if count is None else count
        raise Refusal(f"{subject} {len(declared)} inputs ({names}{more}), and got {found}")


def _leaves(declared: Any, value: Any) -> Iterator[tuple[Any, Any]]:
    if not isinstance(declared, tuple):
        yield declared, value
        return
    _check_count(declared, value, "a tuple holds")
    for pair in zip(declared, value, strict=True):
        yield from _leaves(*pair)


def _checked(pairs: Sequence[tuple[Any, Any]]) -> tuple[Given, dict[int, Any]]:
    """Runs before `jax.jit`, which would narrow 64-bit arrays without a word."""
    given: list[tuple[Any, Any]] = []
    arrays = {}
    for declared, value in (leaf for pair in pairs for leaf in _leaves(*pair)):
        if not isinstance(declared, Tensor):
            given.append((declared, _scalar(declared, value)))
            continue
        check_width(declared.name, declared.dtype)
        if not isinstance(value, jax.Array | np.ndarray | np.generic):
            raise Refusal(f"{declared.name} is a {type(value).__name__}, not a JAX or NumPy array")
        if value.dtype != np.dtype(declared.dtype):
            raise Refusal(f"{declared.name} is {value.dtype}, not {declared.dtype}")
        given.append((declared, value.shape))
        arrays[declared.index] = value
    return tuple(given), arrays


def _scalar(declared: tir.Var, value: Any) -> int | float:
    dtype = tir.dtype_of(declared)
    kinds = (int, np.integer, float, np.floating) if "float" in dtype else (int, np.integer)
    if not isinstance(value, kinds):
        raise Refusal(f"{declared.name} must be a plain {dtype} number, static under jax.jit")
    if "int" in dtype and not np.iinfo(dtype).min <= int(value) <= np.iinfo(dtype).max:
        raise Refusal(f"{declared.name} is {value}, which does not fit in {dtype}")
    return np.asarray(value, dtype).item()
