"""Which functions become kernels, and why the others go to plain XLA. Needs no jax."""

import math
from dataclasses import dataclass

from tvm import ir

from dlight_ext import tir
from dlight_ext.patterns import Linear, Refusal, match_linear
from dlight_ext.patterns.codes import Codes, match_codes
from dlight_ext.patterns.int8_linear import Quantizer, match_int8_linear
from dlight_ext.patterns.linear import FLOATS
from dlight_ext.patterns.stages import read_blocks
from dlight_ext.tir import tirx
from dlight_ext.tpu.planning import LANES
from dlight_ext.tpu.settings import Settings

_SUBLANES = 8
_MAX_DEPTH_UNIT = 1024
# The longest sum of int8 products that int32 is sure to hold.
_MAX_INT8_DEPTH = 2**17 - 1
_KERNEL_CALLS = {"if_then_else", "fabs", "floor", "ceil", "round", "nearbyint", "sqrt", "rsqrt"}
_KERNEL_CALLS |= {"exp", "exp2", "log", "sigmoid", "tanh", "erf"}


@dataclass(frozen=True, eq=False)
class Match:
    """A linear, and how its kernel takes it.

    Without `codes`, the weights are decoded ahead of the kernel. `group` is how many weights share
    a scale in the kernel, and None for all of K. `quantizer` is the function's own, if it has one.
    """

    linear: Linear
    codes: Codes | None
    group: int | None
    quantizes: bool
    quantizer: Quantizer | None = None

    @property
    def rule(self) -> str:
        if self.quantizes:
            return "PallasW8A8"
        return "PallasWeightOnly" if self.codes else "PallasMatmul"

    @property
    def fuses_epilogue(self) -> bool:
        """Whether a kernel can compute the outputs from tiles of floating-point operands."""
        linear = self.linear
        values = [output.value for output in linear.outputs]
        loads = tir.find(values, tir.Load)
        around_loads = tir.rewrite(values, tir.Load, lambda it: tirx.Var("_", tir.dtype_of(it)))
        known = [linear.total, *([self.quantizer.peak] if self.quantizer else [])]
        return (
            all(tir.dtype_of(part) in FLOATS for part in (*values, *loads))
            and not tir.uses([list(load.indices) for load in loads], known)
            and not tir.uses(around_loads, [axis.var for axis in (*linear.rows, linear.n)])
            and _runs_in_a_kernel(values)
        )


def _runs_in_a_kernel(values: list[tir.Expr]) -> bool:
    casts = {tir.dtype_of(cast) for cast in tir.find(values, tirx.Cast)}
    calls = {tir.operator_name(call) for call in tir.find(values, ir.Call)}
    return calls <= _KERNEL_CALLS and "float64" not in casts


def match(func: tirx.PrimFunc, settings: Settings) -> Match:
    """Describe the function as a kernel's work, or raise a Refusal."""
    try:
        linear = match_linear(func)
        if linear.is_integer or any(output.repeats for output in linear.outputs):
            raise Refusal("it multiplies integers, or broadcasts its result")
        if linear.is_fused:
            raise Refusal("it normalizes its rows, or gates its result")
        if linear.k.size is None:
            raise Refusal("its K is symbolic")
    except Refusal as refusal:
        try:
            linear, quantizer = match_int8_linear(func)
        except Refusal:
            raise refusal from None
        if not _runs_in_a_kernel([quantizer.code]):
            raise Refusal("it quantizes with a function that kernels lack") from None
        as_written = Codes(
            linear.weights.value, -128, 127, tir.cast(0, "int8"), tir.cast(1, "int8"), None
        )
        return Match(linear, as_written, None, True, quantizer)
    codes = match_codes(linear)
    group = codes.group_size if codes else None
    if group and math.lcm(group, LANES) > _MAX_DEPTH_UNIT:
        group = math.gcd(group, LANES)
    if codes is None or (group and group % _SUBLANES):
        return Match(linear, None, None, False)
    wants_int8 = settings.options.activations == "int8" and settings.options.enabled
    return Match(linear, codes, group, wants_int8 and not group and linear.depth <= _MAX_INT8_DEPTH)


def choose(found: Match, settings: Settings) -> tuple[bool, str]:
    """Whether the linear runs as a Pallas kernel, and the reason."""
    if not settings.options.enabled:
        return False, "the rules are switched off"
    if settings.lowering == "xla":
        return False, 'lowering is "xla"'
    note = ""
    if settings.options.activations == "int8" and not found.quantizes:
        note = "; activations stay native, as int8 needs integer weights with per-channel scales"
    if found.codes is None:
        if settings.lowering == "auto":
            return False, "the weights reach the matmul as floats, which XLA multiplies well" + note
        return True, 'lowering is "pallas"' + note
    work = "activations are quantized" if found.quantizes else "weights are decoded"
    epilogue = "" if found.fuses_epilogue else "; XLA computes the epilogue"
    return True, f"{work} in VMEM, tile by tile{epilogue}{note}"


def why_unmatched(func: tirx.PrimFunc, refusal: Refusal) -> str:
    """What becomes of a function that `match` refused."""
    try:
        values = [stage.value for stage in read_blocks(func)]
    except Refusal as obstacle:
        return f"JAX cannot run it: {without_verdict(obstacle)}"
    if any(tir.find(list(load.indices), tir.Load) for load in tir.find(values, tir.Load)):
        return "plain XLA: its gather needs no copy of the table, as a kernel's would"
    return f"plain XLA: {refusal}"


def without_verdict(refusal: Refusal) -> str:
    """The cause alone, for a reader who never expected a matmul."""
    return str(refusal).removeprefix("it is not a matmul: ")
