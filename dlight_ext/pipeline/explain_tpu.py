"""What `to_jax` does with each function. Needs no jax."""

from typing import Any

from tvm import IRModule

from dlight_ext.options import Options
from dlight_ext.patterns import Refusal
from dlight_ext.pipeline.decisions import Decision
from dlight_ext.tir import tirx
from dlight_ext.tpu import selection
from dlight_ext.tpu.chips import DEFAULT_CHIP, parse_chip
from dlight_ext.tpu.graph import fused
from dlight_ext.tpu.settings import Settings


def explain_tpu(
    mod: IRModule, target: str, lowering: str = "auto", **options: Any
) -> list[Decision]:
    """A function without a rule is left to plain XLA."""
    settings = Settings(parse_chip(target) or DEFAULT_CHIP, lowering, Options.current(**options))
    return [
        _decide(name.name_hint, func, settings)
        for name, func in fused(mod).functions_items()
        if isinstance(func, tirx.PrimFunc)
    ]


def _decide(name: str, func: tirx.PrimFunc, settings: Settings) -> Decision:
    try:
        found = selection.match(func, settings)
    except Refusal as refusal:
        return Decision(name, None, selection.why_unmatched(func, refusal))
    in_pallas, reason = selection.choose(found, settings)
    rule, reason = (found.rule, reason) if in_pallas else (None, f"plain XLA: {reason}")
    return Decision(name, rule, reason, found.linear.shape, str(found.linear.weights))
