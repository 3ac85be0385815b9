"""IR names that MLC-LLM uses and that TVM 0.27 has moved or removed."""

from collections.abc import Callable, Mapping
from types import SimpleNamespace
from typing import Any

import tvm
import tvm_ffi
from tvm import ir, relax, s_tir, tirx


def restore() -> None:
    functors = SimpleNamespace(substitute=substitute, post_order_visit=_post_order_visit)
    names = [
        (tirx.PrimFunc, "buffer_map", property(_buffer_map)),
        (tirx.Var, "name_hint", property(lambda var: var.name)),
        (ir.GenericConst, "data", property(lambda constant: constant.value)),
        (tirx, "SBlock", s_tir.SBlock),
        (tirx, "SBlockRealize", s_tir.SBlockRealize),
        (tirx, "stmt_functor", functors),
        (relax, "StringImm", ir.StringImm),
        (relax, "Constant", _constant_class(tvm.runtime.Tensor, relax.const)),
        (relax, "DataTypeImm", _constant_class(tvm.DataType, _dtype_constant)),
    ]
    for owner, name, value in names:
        setattr(owner, name, value)
    # TVM's raises on a string of under 8 bytes, such as a short --system-lib-prefix.
    tvm.IRModule.get_attr = lambda mod, key: mod.attrs.get(key) if mod.attrs else None


def substitute(node: Any, replacements: Mapping[tirx.Var, Any]) -> Any:
    return tvm_ffi.structural_map(node, (tirx.Var, lambda var: replacements.get(var, var)))


def _post_order_visit(node: Any, visit: Callable[[Any], None]) -> None:
    def visit_and_go_on(child: Any) -> None:
        visit(child)

    tvm_ffi.structural_walk(node, (ir.Expr, visit_and_go_on), order="post")


def _buffer_map(func: tirx.PrimFunc) -> dict[tirx.Var, tirx.Buffer]:
    return {param: param for param in func.params if tirx.is_buffer_var(param)}


def _dtype_constant(dtype: Any) -> ir.GenericConst:
    return ir.GenericConst(tvm.DataType(str(dtype)), relax.AnyType())


def _constant_class(payload: type, build: Callable[[Any], ir.GenericConst]) -> type:
    """A class to call and to test with isinstance, for the GenericConsts that hold a `payload`."""

    class ByPayload(type):
        def __instancecheck__(cls, node: Any) -> bool:
            return isinstance(node, ir.GenericConst) and isinstance(node.value, payload)

        def __call__(cls, value: Any) -> ir.GenericConst:
            return build(value)

    return ByPayload(f"{payload.__name__}Constant", (), {})
