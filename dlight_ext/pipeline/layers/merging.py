"""Writes several calls of TIR functions as one function, whose loop nests are theirs in turn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from tvm import relax

from dlight_ext import tir
from dlight_ext.patterns import Refusal
from dlight_ext.patterns.batched import parts_of
from dlight_ext.pipeline.operands import shape_of
from dlight_ext.tir import tirx


@dataclass(frozen=True, eq=False)
class Step:
    """`var` is bound to a `call_tir` that means `func`."""

    var: relax.Var
    call: relax.Call
    func: tirx.PrimFunc

    @property
    def inputs(self) -> list[relax.Expr]:
        """Without the sizes that are passed beside the tensors."""
        return [it for it in self.call.args[1].fields if isinstance(it.ty, relax.TensorType)]

    @property
    def results(self) -> list[relax.TensorType]:
        return list(getattr(self.call.ty, "fields", [self.call.ty]))


def inputs_of(steps: Sequence[Step]) -> list[relax.Expr]:
    own = {step.var for step in steps}
    return list(dict.fromkeys(it for step in steps for it in step.inputs if it not in own))


def merged(steps: Sequence[Step]) -> tirx.PrimFunc:
    """From `inputs_of` the steps to the last one's results. Each other step has one result."""
    sizes: list[tuple[tir.Expr, tir.Var]] = []

    def size_for(actual: tir.Expr) -> tir.Expr:
        """Each symbolic size gets a variable of its own, so that the shapes define them all."""
        if tir.constant(actual) is not None:
            return tir.cast(actual, "int64")
        if not any(tir.provably_equal(actual, known) for known, _ in sizes):
            name = actual.name if isinstance(actual, tir.Var) else "m"
            sizes.append((actual, tirx.Var(name, "int64")))
        return next(var for known, var in sizes if tir.provably_equal(actual, known))

    def buffer_for(formal: tir.Buffer, actual: relax.TensorType) -> tir.Buffer:
        if formal.scope() != "global" or (shape := shape_of(relax.Var("_", actual))) is None:
            raise Refusal(f"{formal.name} is no plain tensor of a known shape")
        return tirx.decl_buffer(list(map(size_for, shape)), formal.dtype, formal.name)

    buffers: dict[relax.Expr, tir.Buffer] = {}
    nests, intermediates, outputs = list[tirx.Stmt](), list[tir.Buffer](), list[tir.Buffer]()
    for step in steps:
        intermediates += outputs
        formals = list(filter(tirx.is_buffer_var, step.func.params))
        for formal, actual in zip(formals, step.inputs, strict=False):
            if actual not in buffers:
                buffers[actual] = buffer_for(formal, actual.ty)
        outputs = list(map(buffer_for, formals[len(step.inputs) :], step.results))
        buffers[step.var] = outputs[0]
        actuals = [*(buffers[it] for it in step.inputs), *outputs]
        body, own = _body_for(step.func, dict(zip(formals, actuals, strict=True)))
        nests += parts_of(body)
        intermediates += own
    root = tir.Block([], [], [], "root", tirx.stmt_seq(*nests), None, intermediates)
    params = [*(buffers[it] for it in inputs_of(steps)), *outputs]
    return tirx.PrimFunc(params, tir.Realize([], True, root))


def _body_for(
    func: tirx.PrimFunc, buffers: dict[tir.Buffer, tir.Buffer]
) -> tuple[tirx.Stmt, list[tir.Buffer]]:
    """Its loops over these buffers in place of its parameters, and the buffers that it adds."""
    if not isinstance(func.body, tir.Realize) or func.body.block.match_buffers:
        raise Refusal("it is not made of schedulable blocks")
    resized = _resizing(buffers)
    own = {
        it: tirx.decl_buffer(resized(list(it.shape)), it.dtype, it.name, scope=it.scope())
        for it in func.body.block.alloc_buffers
    }
    renamed = buffers | own
    body = resized(tir.rewrite(func.body.block.body, tir.Var, lambda it: renamed.get(it, it)))
    left_out = tir.find(
        [[it, list(it.shape)] if it in buffers else it for it in func.params], tir.Var
    )
    if tir.uses([body, [list(it.shape) for it in own.values()]], left_out):
        raise Refusal("it uses a scalar that no shape gives")
    return body, list(own.values())


def _resizing(buffers: dict[tir.Buffer, tir.Buffer]) -> Callable[[Any], Any]:
    pairs = [
        (old, tir.cast(new, tir.dtype_of(old)))
        for formal, actual in buffers.items()
        for old, new in zip(formal.shape, actual.shape, strict=True)
        if tir.constant(old) is None
    ]

    def resized(node: Any) -> Any:
        # Products first, as a variable may be a part of one.
        for old, new in sorted(pairs, key=lambda pair: isinstance(pair[0], tir.Var)):
            node = tir.replace(node, old, new)
        return node

    return resized
