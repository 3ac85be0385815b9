"""Leaves small loops for the driver to unroll, as a phone builds the source at its first use.

A loop that stayed rolled would put its fragments in memory, and run many times slower. So TVM
still unrolls any loop that is too large for Mesa, which ignores the pragma, to unroll unasked.
"""

from dlight_ext import tir
from dlight_ext.tir import ir, tirx

# Mesa allows 832 instructions, and counts those of indices that fold away.
_MOST_OPERATIONS, _MOST_TRIPS = 400, 32
_LEAST_TRIPS = 3
_CHEAP_CALLS = ("as_", "vload", "vstore", "*(", "dlight_", "native_", "convert_", "address_of")
_CALL_OPERATIONS = 40


def with_short_source(kernels: tirx.Stmt) -> tirx.Stmt:
    def rolled(loop: tirx.For) -> tirx.For:
        if loop.kind != tirx.ForKind.UNROLLED or _operations(loop) > _MOST_OPERATIONS:
            return loop
        branches = tir.find(loop, tirx.While) or tir.find(loop, tirx.IfThenElse)
        if branches or not _LEAST_TRIPS <= int(loop.extent) <= _MOST_TRIPS:
            return loop
        parts = loop.min, loop.extent, tirx.ForKind.SERIAL, loop.body
        return tirx.For(loop.loop_var, *parts, None, {"pragma_unroll": True})

    return tir.rewrite(kernels, tirx.For, rolled)


def _operations(stmt: tirx.Stmt) -> int:
    """Roughly, once all its loops are unrolled."""
    if isinstance(stmt, tirx.For):
        return (tir.constant(stmt.extent) or _MOST_OPERATIONS) * _operations(stmt.body)
    if isinstance(stmt, tirx.SeqStmt):
        return sum(map(_operations, stmt.seq))
    return sum(map(_of_value, tir.find(stmt, tir.Expr)))


def _of_value(value: tir.Expr) -> int:
    free = tir.Var | tirx.IntImm | tirx.FloatImm | tirx.Broadcast | tirx.Ramp
    if isinstance(value, free) or not isinstance(value.ty, ir.PrimType):
        return 0
    lanes = int(tir.dtype_of(value).partition("x")[2] or 1)
    if not isinstance(value, ir.Call):
        return lanes
    name = tir.operator_name(value)
    name = value.args[0].value if "extern" in name else name
    return lanes * (1 if name.startswith(_CHEAP_CALLS) else _CALL_OPERATIONS)
