"""Refuses host code that touches a GPU's memory. A GPU crashes on it, and a stand-in would not."""

from collections.abc import Iterator
from contextlib import contextmanager

import tvm
from tvm import ir
from tvm.ir.transform import PassContext, PassInfo

from dlight_ext import tir
from dlight_ext.errors import DeviceError
from dlight_ext.tir import tirx

# Before this pass the kernels have left the host's functions, and nothing reads arguments yet.
_PACKING_PASS = "tirx.MakePackedAPI"
# Compiled into the host's code, where a packed function may launch kernels of its own.
_HOST_CALLS = ("call_extern", "call_pure_extern", "tvm_access_ptr")


@contextmanager
def checked() -> Iterator[None]:
    """Raise a DeviceError after the block if it lowered such code."""
    faults: list[str] = []

    @tvm.instrument.pass_instrument
    class Checker:
        def run_before_pass(self, mod: tvm.IRModule, info: PassInfo) -> None:
            if info.name == _PACKING_PASS:
                faults.extend(_faults(mod))

    outer = PassContext.current()
    passes = outer.required_pass, outer.disabled_pass
    with PassContext(outer.opt_level, *passes, [*outer.instruments, Checker()], outer.config):
        yield
    if faults:
        raise DeviceError(f"{faults[0]}, which is device memory: a GPU's runtime crashes on that")


def _faults(mod: tvm.IRModule) -> Iterator[str]:
    for name, func in mod.functions_items():
        target = func.attrs.get("target")
        if target is not None and target.host is not None and "cpu" not in target.keys:
            for access in _accesses(func.body):
                yield f"the host code of {name.name_hint} {access}"


def _accesses(body: tirx.Stmt) -> Iterator[str]:
    for store in tir.find(body, tir.Store):
        yield f"writes to {store.buffer.name}"
    for load in tir.find(body, tir.Load):
        yield f"reads {load.source.name}"
    for call in tir.find(body, ir.Call):
        if isinstance(call.op, ir.Op) and tir.operator_name(call) in _HOST_CALLS:
            for buffer in filter(tirx.is_buffer_var, tir.find(list(call.args), tir.Var)):
                yield f"takes the address of {buffer.name}"
