"""Repairs to TVM 0.27's own kernels, without which some models do not compile or are wrong."""

import logging
from typing import Any

import tvm
from tvm import ir, relax, tirx, topi
from tvm.relax.frontend.nn.llm import kv_cache
from tvm.s_tir.dlight.base import transform
from tvm.s_tir.dlight.gpu import Matmul
from tvm.target import Target

from dlight_ext import tir
from dlight_ext.errors import first_line
from dlight_ext.mlc.adaptations import replaces
from dlight_ext.options import Options
from dlight_ext.pipeline.patches import Function
from dlight_ext.pipeline.repairs.launches import check_schedule
from dlight_ext.workloads.lowering import index_bits as bits_on

logger = logging.getLogger("dlight_ext")


def repair() -> None:
    _make_buffers_true()
    _remove_rope_views()
    _narrow_scans()
    fill_with_infinity()
    pass_over_failing_rules()
    tile_batches_as_elsewhere()


def _make_buffers_true() -> None:
    """The LongRoPE kernel tests an optional buffer with `if`."""
    original = tirx.Var.__bool__
    try:
        bool(tirx.decl_buffer((1,)))
    except ValueError:
        tirx.Var.__bool__ = lambda var: tirx.is_buffer_var(var) or original(var)


def _remove_rope_views() -> None:
    """The LongRoPE kernel declares views of its factors, on which AttachGlobalSymbol raises."""

    @replaces(kv_cache, "llama_rope_with_position_map")
    def rope(original: Function, *args: Any, **kwargs: Any) -> tirx.PrimFunc:
        func = original(*args, **kwargs)
        try:
            library = tvm.IRModule({"rope": func}, attrs={"system_lib_prefix": "prefixed_"})
            relax.transform.AttachGlobalSymbol()(library)
        except TypeError:
            return _without_views(func)
        return func


def _without_views(func: tirx.PrimFunc) -> tirx.PrimFunc:
    """Read each one-dimensional view's elements from the buffer that it is a view of."""
    viewed = {view.buffer: view.data.args[0] for view in tir.find(func.body, tirx.DeclBuffer)}

    def load(node: tir.Load) -> tir.Expr:
        if node.source not in viewed:
            return node
        return tir.load(viewed[node.source], node.indices[0] + node.source.elem_offset)

    def region(node: ir.TensorRegion) -> ir.TensorRegion:
        if node.source not in viewed:
            return node
        whole = viewed[node.source]
        return ir.TensorRegion(whole, [ir.Range(0, whole.shape[0])], node.ty)

    def sequence(node: tirx.SeqStmt) -> tirx.Stmt:
        return tirx.stmt_seq(*(step for step in node.seq if not isinstance(step, tirx.DeclBuffer)))

    for kind, replace in ((tir.Load, load), (ir.TensorRegion, region), (tirx.SeqStmt, sequence)):
        func = func.with_body(tir.rewrite(func.body, kind, replace))
    return func


def _narrow_scans() -> None:
    """Except on CUDA, MLC-LLM narrows indices to 32 bits, which the cumsum kernel must be told."""
    try:
        relax.backend.DispatchSortScan(index_bits=32)
    except TypeError:  # An earlier TVM, whose kernel suits either width.
        return

    @replaces(relax.backend, "DispatchSortScan")
    def dispatch(original: Function, index_bits: int | None = None) -> ir.transform.Pass:
        target = Target.current(allow_none=True)
        is_narrowed = target is not None and bits_on(target) == 32
        return original(index_bits or (32 if is_narrowed else None))


def fill_with_infinity() -> None:
    """`topi.full` checks an infinite value against its type's name, and Relax passes it no name."""
    original = topi.full
    try:
        original((1,), ir.PrimType("float32"), float("inf"))
    except TypeError:
        topi.full = lambda shape, dtype, fill_value: original(shape, str(dtype), fill_value)


def pass_over_failing_rules() -> None:
    """Stock's GEMV rule raises on a batch of matrices on Adreno, and a later rule can take it."""

    @replaces(transform, "_apply_rules")
    def apply(original: Function, func: Any, target: Target, rules: list, tunable: bool) -> Any:
        for rule in rules[:-1]:
            try:
                if (schedules := original(func, target, [rule], tunable)) is not None:
                    if Options.current().enabled:
                        check_schedule(schedules, target)
                    return schedules
            except Exception as error:
                if not type(rule).__module__.startswith("tvm."):
                    raise
                name = type(rule).__name__
                logger.info("dlight_ext passed over stock's %s rule: %s", name, first_line(error))
        return original(func, target, rules[-1:], tunable)


def tile_batches_as_elsewhere() -> None:
    """Stock's Adreno matmul fuses the batch with the rows, and the result then does not lower."""

    @replaces(Matmul, "sch_outer_reduction")
    def tile(original: Function, rule: Any, sch: Any, config: Any, block: Any, blocks: Any) -> Any:
        batch = sch.get(sch.get_loops(block)[0]).extent
        return original(rule, sch, config, block, blocks) if tir.constant(batch) == 1 else None
