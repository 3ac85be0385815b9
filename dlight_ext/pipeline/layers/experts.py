"""MLC-LLM's matmul of experts, which it schedules by hand, written again in plain loops."""

import functools
import json
from dataclasses import asdict

from tvm import te

from dlight_ext import tir
from dlight_ext.patterns.experts import expert_weight, in_loop_over_experts, match_experts
from dlight_ext.tir import tirx

# The attribute that keeps the sizes and the format of MLC-LLM's function.
FORM = "dlight_ext.experts_form"


def in_plain_loops(func: tirx.PrimFunc) -> tirx.PrimFunc:
    """A matmul of experts in a form that an epilogue can follow, or a Refusal."""
    if (form := match_experts(func).form) is None:
        return func
    m, expert = tirx.Var("m", "int64"), tirx.Var("expert", "int64")
    shapes = (
        [tir.cast(tir.constant(it) or m, "int64") for it in each.shape] for each in func.params
    )
    x, *stacks, starts, y = (
        te.placeholder(shape, it.dtype, it.name)
        for shape, it in zip(shapes, func.params, strict=True)
    )
    k = te.reduce_axis((tir.cast(0, "int64"), x.shape[1]), "k")

    def dot(row: tir.Var, n: tir.Var) -> tir.Expr:
        term = x(row, k) * expert_weight(
            form, [functools.partial(it, expert) for it in stacks], n, k.var
        )
        return te.sum(term if form.bits is None else term.astype("float32"), k)

    sums = te.compute(y.shape, dot, "sums")
    plain = te.create_prim_func(
        [x, *stacks, starts, sums.astype(form.dtype) if form.bits else sums]
    )
    plain = in_loop_over_experts(plain, expert, origin=tir.load(plain.params[-2], 0))
    return plain.with_attr(FORM, json.dumps(asdict(form)))
