"""Relax operators that gather from many tables at once. See docs/index-select.md."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Any

from tvm import ir, relax, te

from dlight_ext import tir
from dlight_ext.errors import InputError
from dlight_ext.tir import IRBuilder, tirx
from dlight_ext.tir import builder as T

__all__ = ["group_index_select", "group_index_select_backward"]

_FORWARD = "relax.dlight_ext.group_index_select"
_BACKWARD = "relax.dlight_ext.group_index_select_backward"
# Keeps FuseOps from pulling other operators into a launch that is already full of parameters.
_OPAQUE = {"op_pattern": 8}


def group_index_select(tables: Sequence[relax.Expr], indices: Sequence[relax.Expr]) -> relax.Call:
    """The tuple of `tables[t][indices[t]]`, for every t.

    The tables have one type, and any shapes. The indices are vectors of one length, in int32 or
    int64, and must be in range.
    """
    return relax.Call(ir.Op.get(_FORWARD), [relax.Tuple(list(tables)), relax.Tuple(list(indices))])


def group_index_select_backward(
    gradients: Sequence[relax.Expr], tables: Sequence[relax.Expr], indices: Sequence[relax.Expr]
) -> relax.Call:
    """The tuple of the tables' gradients, from the results'. `tables` give only their shapes."""
    groups = [relax.Tuple(list(group)) for group in (gradients, tables, indices)]
    return relax.Call(ir.Op.get(_BACKWARD), groups)


def _selected_types(tables: relax.Expr, indices: relax.Expr) -> list[relax.TensorType]:
    table_types, index_types = list(tables.ty.fields), list(indices.ty.fields)
    if not table_types or len(table_types) != len(index_types):
        raise InputError(
            "group_index_select needs one vector of indices for each table, and a table: "
            f"it has {len(index_types)} and {len(table_types)}"
        )
    selected = []
    for number, (table, index) in enumerate(zip(table_types, index_types, strict=True)):
        if not (_shape(table) and table.dtype == table_types[0].dtype):
            raise InputError(f"table {number} must have rows, and table 0's type: it is {table}")
        if len(_shape(index)) != 1 or str(index.dtype) not in ("int32", "int64"):
            raise InputError(f"indices {number} must be an int32 or int64 vector, not {index}")
        count, first = _shape(index)[0], _shape(index_types[0])[0]
        if not tir.provably_equal(count, first):
            raise InputError(
                f"table {number} has {tir.spell(count)} indices, and table 0 has "
                f"{tir.spell(first)}: all need the same number"
            )
        selected.append(relax.TensorType([count, *_shape(table)[1:]], table.dtype, table.vdevice))
    return selected


def _shape(ty: Any) -> list[tir.Expr]:
    """Empty for anything but a tensor of known shape."""
    is_known = isinstance(ty, relax.TensorType) and isinstance(ty.shape, relax.ShapeExpr)
    return list(ty.shape.values) if is_known else []


def _forward_type(call: relax.Call, _: relax.BlockBuilder) -> relax.TupleType:
    return relax.TupleType(_selected_types(*call.args))


def _backward_type(call: relax.Call, _: relax.BlockBuilder) -> relax.TupleType:
    gradients, tables, indices = call.args
    expected, given = _selected_types(tables, indices), list(gradients.ty.fields)
    if len(given) != len(expected):
        raise InputError(f"there are {len(given)} gradients for {len(expected)} tables")
    for number, (found, wanted) in enumerate(zip(given, expected, strict=True)):
        sizes = _shape(found), _shape(wanted)
        agree = len(sizes[0]) == len(sizes[1]) and all(map(tir.provably_equal, *sizes))
        if not agree or found.dtype != wanted.dtype:
            raise InputError(f"gradient {number} must be {wanted}, not {found}")
    return tables.ty


def _select(tables: list[te.Tensor], indices: list[te.Tensor]) -> list[te.Tensor]:
    def rows(table: te.Tensor, index: te.Tensor) -> te.Tensor:
        shape = [index.shape[0], *list(table.shape)[1:]]
        return te.compute(shape, lambda *at: table(index[at[0]], *at[1:]), name="selected")

    return list(map(rows, tables, indices))


def _add_back(
    gradients: list[te.Tensor], tables: list[te.Tensor], indices: list[te.Tensor]
) -> list[te.Tensor]:
    def loops(stack: ExitStack, buffer: tir.Buffer) -> list[tir.Var]:
        return [stack.enter_context(T.serial(size)) for size in buffer.shape]

    def accumulate(inputs: list[tir.Buffer], outputs: list[tir.Buffer]) -> tirx.Stmt:
        (gradient, index), (out,) = inputs, outputs
        with IRBuilder() as builder, T.serial(0, 1):
            with ExitStack() as stack:
                T.buffer_store(out, tir.cast(0, str(out.dtype)), loops(stack, out))
            with ExitStack() as stack:
                at = loops(stack, gradient)
                to = [tir.load(index, at[0]), *at[1:]]
                T.buffer_store(out, tir.load(out, *to) + tir.load(gradient, *at), to)
        return builder.get().body

    return [
        te.extern([table.shape], [gradient, index], accumulate, name="added", dtype=[table.dtype])
        for gradient, table, index in zip(gradients, tables, indices, strict=True)
    ]


def _legalizer(compute: Callable[..., list[te.Tensor]], name: str) -> Callable[..., relax.Expr]:
    def legalize(builder: relax.BlockBuilder, call: relax.Call) -> relax.Expr:
        groups = [_fields(builder, group) for group in call.args]
        result = builder.call_te(compute, *groups, primfunc_name_hint=name, primfunc_attrs=_OPAQUE)
        return result if len(groups[0]) > 1 else relax.Tuple([builder.emit(result)])

    return legalize


def _fields(builder: relax.BlockBuilder, group: relax.Expr) -> list[relax.Expr]:
    if isinstance(group, relax.Tuple):
        return list(group.fields)
    return [builder.emit(relax.TupleGetItem(group, i)) for i in range(len(group.ty.fields))]


def _gradient(
    _: relax.Var, call: relax.Call, gradients: relax.Var, builder: relax.BlockBuilder
) -> list[relax.Expr]:
    groups = [_fields(builder, group) for group in (gradients, *call.args)]
    return [group_index_select_backward(*groups), relax.op.grad.no_grad(call.args[1])]


def _register(name: str, **attributes: Any) -> None:
    for key, value in {**attributes, "FPurity": True}.items():
        ir.register_op_attr(name, key, value)


_register(
    _FORWARD,
    FInferType=_forward_type,
    FLegalize=_legalizer(_select, "group_index_select"),
    FPrimalGradient=_gradient,
)
_register(
    _BACKWARD,
    FInferType=_backward_type,
    FLegalize=_legalizer(_add_back, "group_index_select_backward"),
)
