"""Keeps the addition of a residual for the epilogue of the matmul before it.

MLC-LLM would join it with the norm after it, into a kernel that it schedules by hand. It looks for
Relax's `add`, and so passes over one that is already a TIR function.
"""

from collections.abc import Iterator

from tvm import relax, topi

from dlight_ext.pipeline.layers.rewriting import Stretch
from dlight_ext.pipeline.operands import call_of, shape_of


def find_residuals(
    stretch: Stretch, builder: relax.BlockBuilder
) -> Iterator[tuple[relax.Var, relax.Expr]]:
    definitions = stretch.definitions

    def is_from_matmul(var: relax.Expr) -> bool:
        """At once, or after a bias."""
        if not stretch.is_private(var):
            return False
        bias = call_of(var, definitions, "add")
        return call_of(var if bias is None else bias.args[0], definitions, "matmul") is not None

    norms = (call_of(var, definitions, "nn.rms_norm") for var in definitions)
    for var in dict.fromkeys(norm.args[0] for norm in norms if norm is not None):
        add = call_of(var, definitions, "add")
        if add is not None and all(map(shape_of, add.args)) and any(map(is_from_matmul, add.args)):
            yield var, builder.call_te(topi.add, *add.args)
