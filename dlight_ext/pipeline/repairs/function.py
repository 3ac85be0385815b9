"""Applies the repairs that one function needs once the rules have taken or left it."""

from dataclasses import replace

from dlight_ext import tir
from dlight_ext.errors import InputError
from dlight_ext.patterns import Refusal
from dlight_ext.pipeline.repairs.float8 import converts_float8, with_right_float8
from dlight_ext.pipeline.repairs.long_sums import with_float32_sums
from dlight_ext.pipeline.repairs.power import with_signed_powers
from dlight_ext.pipeline.repairs.unit_reductions import without_unit_reductions
from dlight_ext.rules.backend import Backend
from dlight_ext.rules.backends import backend_of
from dlight_ext.rules.base import Compiled
from dlight_ext.rules.stock import plainly_scheduled
from dlight_ext.tir import Target


def repair_function(compiled: Compiled, target: Target) -> Compiled:
    """Its decision tells of what was done. An InputError if there is no right kernel for it."""
    backend = backend_of(target)
    if backend is None or tir.is_for_host(compiled.func):
        return compiled
    if compiled.plan is None:
        try:
            compiled = _safe_for_stock(compiled, backend, target)
        except Refusal as refusal:
            name = compiled.decision.function
            raise InputError(f"{name} has no right kernel for this target, as {refusal}") from None
    if target.kind.name == "cuda":
        compiled = replace(compiled, scheduled=with_signed_powers(compiled.scheduled))
    return compiled


def _safe_for_stock(compiled: Compiled, backend: Backend, target: Target) -> Compiled:
    func, notes = compiled.func, [compiled.decision.reason]
    is_scheduled = tir.is_scheduled(func)
    if not is_scheduled and (plain := without_unit_reductions(func)) is not func:
        func = plain
        notes.append("its reduction of one term is made elementwise")
    is_misconverted = not backend.has_float8(target) and converts_float8(func)
    fault = None if is_scheduled else backend.stock_fault(func)
    if is_misconverted:
        fault = fault or "stock's other kernels would convert float8 again"
    if not is_scheduled and not compiled.is_slower_than_stock:
        narrow, func = func, with_float32_sums(func, is_serial=fault is not None)
        if func is not narrow:
            notes.append("its long sum is made in float32")
    if is_misconverted:
        func = with_right_float8(func, backend.instructions)
        notes.append("its float8 is converted by our code")
    if fault and not is_scheduled:
        func = plainly_scheduled(func, target)
        notes.append(f"it gets a thread for each result, as {fault}")
    decision = replace(compiled.decision, reason="; ".join(notes))
    return replace(compiled, scheduled=func, decision=decision)
