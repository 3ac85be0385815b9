"""Where a chip has no float8, TVM converts it wrongly: 0 reads as 1/128, and -1 as infinity."""

from dlight_ext import tir
from dlight_ext.gpu import small_floats
from dlight_ext.gpu.instructions import Instructions
from dlight_ext.patterns import Refusal
from dlight_ext.tir import ir, tirx

_ARITHMETIC = (tirx.Add, tirx.Sub, tirx.Mul, tirx.Div, tirx.Min, tirx.Max)
_COMPARISONS = (tirx.EQ, tirx.NE, tirx.LT, tirx.LE, tirx.GT, tirx.GE)


def converts_float8(func: tirx.PrimFunc) -> bool:
    return any(map(_needs_conversion, tir.find(func.body, tir.Expr)))


def with_right_float8(func: tirx.PrimFunc, instructions: Instructions) -> tirx.PrimFunc:
    """Float8 is then only read from and written to parameters, as bytes. Or else a Refusal."""
    body = _with_byte_buffers(func.body)
    body = tir.rewrite(body, tir.Expr, _in_float32)
    body = small_floats.with_own_conversions(body, instructions)
    if left := list(filter(_needs_conversion, tir.find(body, tir.Expr))):
        dtype = next(tir.dtype_of(it) for it in tir.find(left[0], tir.Expr) if _is_float8(it))
        raise Refusal(f"TVM converts {dtype} wrongly there: use float8_e4m3fn or float8_e5m2")
    return func.with_body(body)


def _is_float8(value: tir.Expr) -> bool:
    return isinstance(value.ty, ir.PrimType) and tir.dtype_of(value).startswith("float8")


def _needs_conversion(part: tir.Expr) -> bool:
    if isinstance(part, tirx.Cast):
        return _is_float8(part) or _is_float8(part.value)
    if isinstance(part, _ARITHMETIC + _COMPARISONS):
        return _is_float8(part.a)
    is_move = isinstance(part, tir.Load | tir.Var) or tir.calls(part, "reinterpret")
    return _is_float8(part) and not is_move


def _in_float32(part: tir.Expr) -> tir.Expr:
    """One operation, between conversions."""
    if isinstance(part, tirx.Cast) or not _needs_conversion(part):
        return part

    def wide(value: tir.Expr) -> tir.Expr:
        return tirx.Cast("float32", value) if _is_float8(value) else value

    if isinstance(part, _ARITHMETIC + _COMPARISONS):
        result = type(part)(wide(part.a), wide(part.b))
    elif isinstance(part, tirx.Select):
        result = tirx.Select(part.condition, wide(part.true_value), wide(part.false_value))
    elif isinstance(part, ir.Call):
        result = tirx.call_intrin("float32", part.op.name, *map(wide, part.args))
    elif isinstance(part, tirx.FloatImm):
        result = tir.cast(part.value, "float32")
    else:
        return part
    return tirx.Cast(tir.dtype_of(part), result) if _is_float8(part) else result


def _with_byte_buffers(body: tirx.Stmt) -> tirx.Stmt:
    """TVM would make the function's own float8 buffers float16, and convert to and fro."""
    own = (buffer for block in tir.find(body, tir.Block) for buffer in block.alloc_buffers)
    bytes_for = {
        it: tirx.decl_buffer(it.shape, "uint8", it.name, scope=it.scope(), layout=None)
        for it in own
        if str(it.dtype).startswith("float8")
    }

    def load(it: tir.Load) -> tir.Expr:
        if it.source not in bytes_for:
            return it
        return tirx.reinterpret(tir.dtype_of(it), tir.load(bytes_for[it.source], *it.indices))

    def store(it: tir.Store) -> tirx.Stmt:
        if it.buffer not in bytes_for:
            return it
        return tir.Store(bytes_for[it.buffer], tirx.reinterpret("uint8", it.value), it.indices)

    body = tir.rewrite(tir.rewrite(body, tir.Load, load), tir.Store, store)
    return tir.rewrite(body, tir.Var, lambda it: bytes_for.get(it, it))
