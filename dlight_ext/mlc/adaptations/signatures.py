"""PrimFunc signatures: in TVM 0.27 buffers are parameters, and the outputs come last."""

from collections.abc import Sequence
from typing import Any

from tvm import ir, relax, tirx
from tvm.relax.frontend import nn

from dlight_ext.mlc.adaptations import replaces
from dlight_ext.mlc.adaptations.ir_names import substitute
from dlight_ext.pipeline.patches import Function
from dlight_ext.pipeline.scratch import scratch_of, with_scratch_as_parameters


def put_scalars_before_outputs() -> None:
    """MLC-LLM's hand-written kernels take their scalars last. Reorder those as they are called."""

    @replaces(nn.op, "tensor_ir_op")
    def call(original: Function, func: tirx.PrimFunc, name_hint: str, args: Any, out: Any) -> Any:
        return original(match_call(func, _flattened(args)), name_hint, args, out)

    nn.tensor_ir_op = nn.op.tensor_ir_op


def _flattened(args: Any) -> list[Any]:
    flat: list[Any] = []
    for arg in args if isinstance(args, tuple | list) else [args]:
        flat += arg.values if isinstance(arg, relax.ShapeExpr) else [arg]
    return flat


def match_call(func: tirx.PrimFunc, args: Sequence[Any]) -> tirx.PrimFunc:
    """Give `func` the parameter order and the scalar types of a call with `args`, then outputs."""
    buffers = [param for param in func.params if tirx.is_buffer_var(param)]
    scalars = [param for param in func.params if not tirx.is_buffer_var(param)]
    is_scalar = [not isinstance(arg, nn.Tensor) and ir.is_prim_expr(arg) for arg in args]
    if tirx.is_buffer_var(func.params[-1]) or sum(is_scalar) != len(scalars):
        return func
    params, casts = [], {}
    for arg, scalar in zip(args, is_scalar, strict=True):
        param = (scalars if scalar else buffers).pop(0)
        if scalar and param.ty != arg.ty:
            declared, param = param, tirx.Var(param.name, arg.ty)
            casts[declared] = param.astype(declared.ty.dtype)
        params.append(param)
    reordered = tirx.PrimFunc([*params, *buffers], func.body, func.ret_type, func.attrs)
    return substitute(reordered, casts) if casts else reordered


def compute_scalar_arguments() -> None:
    """An argument such as `n // 2` needs a pass that TVM's pipelines have, and MLC-LLM's lacks."""

    @replaces(relax.transform, "VMShapeLower")
    def lower(original: Function, **options: Any) -> ir.transform.Pass:
        return ir.transform.Sequential([relax.transform.ComputePrimValue(), original(**options)])


def adapt_scratch_lifting() -> None:
    """Replace the one function of MLC-LLM that builds a PrimFunc with a `buffer_map`."""
    from mlc_llm.compiler_pass import lift_global_buffer_alloc as lifting

    lifting.remove_global_buf_alloc = scratch_to_outputs


def scratch_to_outputs(func: tirx.PrimFunc) -> tuple[tirx.PrimFunc, list[relax.TensorType]]:
    """Turn the root block's global buffers into further outputs, and list their types."""
    if not (scratch := scratch_of(func)):
        return func, []
    # It has no symbol: the original stays in the module if the KV cache names it.
    lifted = with_scratch_as_parameters(func)
    return lifted, [relax.TensorType(buffer.shape, buffer.dtype) for buffer in scratch]
