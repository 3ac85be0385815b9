"""RoPE as an attention function applies it, with whatever scaling was built into that function."""

from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.patterns.refusal import Refusal
from dlight_ext.tir import ir, tirx

_UNKNOWN = "its RoPE is not a rotation by position and dimension alone"


@dataclass(frozen=True, eq=False)
class Rope:
    """Where `mode` is 1, element d of a query or key becomes `cos * x[d] + sin * partner`.

    The partner is `-x[d + half]` in the first half of the head, and `x[d - half]` in the second.
    `cos` and `sin` are the function's own expressions of `scaled_position` and `dimension`.
    """

    mode: tir.Var
    scale: tir.Var
    cos: tir.Expr
    sin: tir.Expr
    scaled_position: tir.Var
    dimension: tir.Var

    @property
    def is_unscaled(self) -> bool:
        """Whether the angle is the position over a power of theta, and nothing else."""
        angle = self.cos.args[0] if tir.calls(self.cos, "cos") else None
        return isinstance(angle, tirx.Div) and (
            angle.a.same_as(self.scaled_position) and tir.calls(angle.b, "pow")
        )

    def factors(self, position: tir.Expr, dimension: tir.Expr | int) -> tuple[tir.Expr, tir.Expr]:
        """The cosine and the sine, in float32. A scaling may give partners different angles."""
        scaled = tir.cast(position, "float32") * self.scale
        values = {self.scaled_position: scaled, self.dimension: dimension}
        return tir.substitute(self.cos, values), tir.substitute(self.sin, values)


def lift_rope(
    body: tirx.Stmt, mode: tir.Var, scale: tir.Var, theta: tir.Var
) -> tuple[Rope, tirx.Stmt]:
    """The one RoPE that the body applies, and the body with its cosines and sines left out."""
    scaled_position, dimension = tirx.Var("position", "float32"), tirx.Var("dimension", "int32")
    found: list[list[tir.Expr]] = []

    def without_factors(call: ir.Call) -> tir.Expr:
        if not (tir.calls(call, "if_then_else") and tir.uses(call.args[0], [mode])):
            return call
        condition, rotated, plain = call.args
        terms = _terms(rotated)
        scaled = [it for it in tir.find(rotated, tirx.Mul) if it.b.same_as(scale)]
        if terms is None or not scaled or not isinstance(plain, tir.Load):
            return call
        factors = tir.replace([term.a for term in terms], scaled[0], scaled_position)
        found.append(list(tir.replace(factors, plain.indices[-1], dimension)))
        kept = (condition, scaled[0], plain, *(term.b for term in terms))
        return tirx.call_pure_extern(tir.dtype_of(call), "rotated", *kept)

    rest = tir.rewrite(body, ir.Call, without_factors)
    if not found or not all(tir.same(factors, found[0]) for factors in found):
        raise Refusal(_UNKNOWN)
    if not set(tir.find(found[0], tir.Var)) <= {scaled_position, dimension, theta}:
        raise Refusal(_UNKNOWN)
    cos, sin = found[0]
    return Rope(mode, scale, cos, sin, scaled_position, dimension), rest


def _terms(rotated: tir.Expr) -> tuple[tirx.Mul, tirx.Mul] | None:
    """The two products of `cast(cos * x + sin * partner)`."""
    while isinstance(rotated, tirx.Let):
        rotated = tir.substitute(rotated.body, {rotated.var: rotated.value})
    total = rotated.value if isinstance(rotated, tirx.Cast) else rotated
    if isinstance(total, tirx.Add) and all(isinstance(it, tirx.Mul) for it in (total.a, total.b)):
        return total.a, total.b
    return None
