"""One PrimFunc as a JAX computation."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import jax

from dlight_ext import tir
from dlight_ext.errors import InputError
from dlight_ext.patterns import Refusal
from dlight_ext.patterns.stages import read_blocks
from dlight_ext.tir import tirx
from dlight_ext.tpu import matrix, selection
from dlight_ext.tpu.blocks import run_blocks
from dlight_ext.tpu.expressions import (
    Scope,
    check_translatable,
    check_width,
    is_narrowed,
    on_device,
)
from dlight_ext.tpu.linear import run_linear
from dlight_ext.tpu.products import Matrix
from dlight_ext.tpu.settings import Settings

# For each parameter, a tensor's shape or a scalar's value.
Signature = tuple[Any, ...]


@contextmanager
def translating(name: str) -> Iterator[None]:
    """Turn a Refusal into an error that names the function."""
    try:
        yield
    except Refusal as refusal:
        cause = selection.without_verdict(refusal)
        raise InputError(f"cannot run {name} in JAX: {cause}") from None


def bind_sizes(shapes: Sequence[tuple[str, Sequence[tir.Expr], Sequence[int]]]) -> dict[Any, Any]:
    """Solve for the symbolic sizes, given each tensor's name, declared shape and actual shape."""
    sizes: dict[Any, Any] = {}
    for _, declared, actual in shapes:
        for extent, size in zip(declared, actual, strict=False):
            if isinstance(extent, tir.Var):
                sizes.setdefault(extent, size)
    for name, declared, actual in shapes:
        # A size that only other tensors tell is checked when they are there.
        expected = [
            Scope(sizes, {}).evaluate(e).item() if is_known(e, sizes) else None for e in declared
        ]
        matches = all(want in (None, size) for want, size in zip(expected, actual, strict=False))
        if len(expected) != len(actual) or not matches:
            spelled = ", ".join(
                tir.spell(extent) + (f"={want}" if tir.find(extent, tir.Var) and want else "")
                for extent, want in zip(declared, expected, strict=True)
            )
            raise Refusal(f"{name} has the shape {tuple(actual)}, not ({spelled})")
    return sizes


def is_known(extents: Any, sizes: Mapping[tir.Var, Any]) -> bool:
    return all(var in sizes for var in tir.find(extents, tir.Var))


def _any_narrowed(buffers: Iterable[tir.Buffer]) -> bool:
    return any(is_narrowed(str(it.dtype)) for it in buffers)


class TirFunction:
    """`inputs` and `outputs` are parameters. An output is one that a block writes."""

    def __init__(self, name: str, func: tirx.PrimFunc, settings: Settings) -> None:
        self.name, self.params, self._settings = name, list(func.params), settings
        self._match: selection.Match | None = None
        with translating(name):
            if tir.is_scheduled(func):
                raise Refusal("it is already scheduled: pass it as it was before Dlight")
            self._stages = read_blocks(func)
            for stage in self._stages:
                check_translatable(stage.value)
        with suppress(Refusal):
            self._match = selection.match(func, settings)
        written = {stage.buffer for stage in self._stages}
        self.outputs = [param for param in self.params if param in written]
        self.inputs = [param for param in self.params if param not in written]
        self.weights, self.other_inputs = self._split_inputs()
        # A model calls one function in every layer, and this traces it once.
        self._jitted = {it: jax.jit(it, static_argnums=0) for it in (self._run, self._convert)}

    def run(self, signature: Signature, others: Sequence[Any], weights: Matrix | None) -> list[Any]:
        return self._through_jit(self._run, signature, others, weights)

    def convert(self, signature: Signature, weights: Sequence[Any]) -> Matrix:
        return self._through_jit(self._convert, signature, weights)

    def _through_jit(self, work: Any, signature: Signature, arrays: Any, *rest: Any) -> Any:
        """Unless a parameter has 64 bits, which `jax.jit` would narrow without a word."""
        if _any_narrowed(filter(tirx.is_buffer_var, self.params)):
            return work(signature, list(map(on_device, arrays)), *rest)
        return self._jitted[work](signature, arrays, *rest)

    @property
    def has_wide_outputs(self) -> bool:
        return _any_narrowed(self.outputs)

    def _split_inputs(self) -> tuple[list[int], list[int]]:
        """The positions of the tensors that `convert` reads, and of those that `run` reads."""
        tensors = [i for i, param in enumerate(self.inputs) if tirx.is_buffer_var(param)]
        if self._match is None:
            return [], tensors
        linear = self._match.linear
        parts = (linear.weights.value, [linear.activation, *(o.value for o in linear.outputs)])
        read = [{load.source for load in tir.find(part, tir.Load)} for part in parts]
        weights, others = ([i for i in tensors if self.inputs[i] in sources] for sources in read)
        return weights, others

    def can_convert(self, signature: Signature) -> bool:
        """Whether the signature tells every size and scalar that the weights depend on."""
        assert self._match is not None
        linear = self._match.linear
        known = {*self._sizes(signature), linear.n.var, linear.k.var}
        known |= {self.inputs[position] for position in self.weights}
        return set(tir.find([linear.weights.value, linear.n.extent], tir.Var)) <= known

    def _convert(self, signature: Signature, weights: Sequence[jax.Array]) -> Matrix:
        assert self._match is not None
        with translating(self.name):
            stored = {self.inputs[i]: array for i, array in zip(self.weights, weights, strict=True)}
            return matrix.convert(self._match, self._sizes(signature), stored)

    def _run(
        self, signature: Signature, others: Sequence[jax.Array], weights: Matrix | None
    ) -> list[jax.Array]:
        buffers = {self.inputs[i]: a for i, a in zip(self.other_inputs, others, strict=True)}
        with translating(self.name):
            sizes = self._sizes(signature)
            if self._match and weights:
                for buffer in (*self.outputs, *(it.buffer for it in self._stages if it.reduced)):
                    check_width(buffer.name, str(buffer.dtype))
                results = run_linear(self._match, self._settings, sizes, buffers, weights)
            else:
                results = run_blocks(self._stages, sizes, buffers)
        return [results[output] for output in self.outputs]

    def _sizes(self, signature: Signature) -> dict[tir.Var, Any]:
        """An entry of the signature is None where it is not known yet."""
        known = [(p, v) for p, v in zip(self.params, signature, strict=True) if v is not None]
        return bind_sizes(
            [
                (param.name, param.shape, value)
                if tirx.is_buffer_var(param)
                else (param.name, [param], [value])
                for param, value in known
            ]
        )
