"""Repairs to TVM 0.27's own kernels, without which some models do not compile or are wrong."""

from typing import Any

from tvm import ir, relax, tirx, topi
from tvm.s_tir.dlight.base import transform
from tvm.s_tir.dlight.gpu import Matmul
from tvm.target import Target

from dlight_ext import tir
from dlight_ext.mlc.adaptations import replaces
from dlight_ext.pipeline.patches import Function
from dlight_ext.pipeline.repairs.failing_rules import DeclinesOnFailure
from dlight_ext.workloads.lowering import index_bits as bits_on


def repair() -> None:
    _make_buffers_true()
    _narrow_scans()
    fill_with_infinity()
    pass_over_failing_rules()
    tile_batches_as_elsewhere()


def _make_buffers_true() -> None:
    """The LongRoPE kernel tests an optional buffer with `if`."""
    original = tirx.Var.__bool__
    tirx.Var.__bool__ = lambda var: tirx.is_buffer_var(var) or original(var)


def _narrow_scans() -> None:
    """Except on CUDA, MLC-LLM narrows indices to 32 bits, which the cumsum kernel must be told."""

    @replaces(relax.backend, "DispatchSortScan")
    def dispatch(original: Function, index_bits: int | None = None) -> ir.transform.Pass:
        target = Target.current(allow_none=True)
        is_narrowed = target is not None and bits_on(target) == 32
        return original(index_bits or (32 if is_narrowed else None))


def fill_with_infinity() -> None:
    """`topi.full` checks an infinite value against its type's name, and Relax passes it no name."""
    original = topi.full
    topi.full = lambda shape, dtype, fill_value: original(shape, str(dtype), fill_value)


def pass_over_failing_rules() -> None:
    """Stock's GEMV rule raises on a batch of matrices on Adreno, and a later rule can take it."""

    @replaces(transform, "_apply_rules")
    def apply(original: Function, func: Any, target: Target, rules: list, tunable: bool) -> Any:
        return original(func, target, [*map(DeclinesOnFailure, rules[:-1]), *rules[-1:]], tunable)


def tile_batches_as_elsewhere() -> None:
    """Stock's Adreno matmul fuses the batch with the rows, and the result then does not lower."""

    @replaces(Matmul, "sch_outer_reduction")
    def tile(original: Function, rule: Any, sch: Any, config: Any, block: Any, blocks: Any) -> Any:
        batch = sch.get(sch.get_loops(block)[0]).extent
        return original(rule, sch, config, block, blocks) if tir.constant(batch) == 1 else None
