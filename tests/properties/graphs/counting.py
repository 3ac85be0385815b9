"""The instructions that a graph's kernels execute on a stand-in.

CUDA's are the emulator's count of PTX. No OpenCL driver counts, so there it is the operations of
lowered TIR, other than on indices, times the passes that threads make through each loop.
"""

from contextlib import contextmanager
from unittest.mock import patch

import tvm
import tvm_ffi

from dlight_ext import tir
from dlight_ext.devices import emulator, opencl_kernels
from dlight_ext.errors import DeviceError
from dlight_ext.measure.inspect.launches import Walk
from dlight_ext.tir import ir, tirx

_FREE = (tirx.IntImm, tirx.FloatImm, tir.Var, tirx.Broadcast, tirx.Ramp, tirx.Shuffle)


@contextmanager
def counting(target):
    """Build, load and run in the block. It yields a function that gives the count so far."""
    if target.kind.name == "cuda":
        with emulator.counting() as counts:
            yield lambda: counts.instructions
        return
    kernels, launches, launch = {}, [], opencl_kernels.Kernel.__call__

    @ir.instrument.pass_instrument
    class KeepKernels:
        def run_after_pass(self, mod, info):
            if info.name == "tirx.SplitHostDevice":
                kernels.update((name.name_hint, func) for name, func in mod.functions_items())

    def recorded(kernel, *arguments):
        func = kernels[kernel.name]
        launches.append(_Operations(func, dict(zip(func.params, arguments, strict=False)), {}))
        launch(kernel, *arguments)

    with (
        tvm.transform.PassContext(instruments=[KeepKernels()]),
        patch.object(opencl_kernels.Kernel, "__call__", recorded),
    ):
        yield lambda: sum(it.total() for it in launches)


class _Operations(Walk):
    def total(self):
        return self._executed(self.func.body, self._total(True))

    def _enter(self, stmt, active):
        """A branch that depends on memory counts as taken. A loop's length must still be known."""
        try:
            super()._enter(stmt, active)
        except DeviceError:
            if isinstance(stmt, tirx.IfThenElse) and stmt.else_case is None:
                self._run(stmt.then_case, active)
            elif isinstance(stmt, tir.Store):
                self._values.pop((stmt.buffer, *map(tir.constant, stmt.indices)), None)
            elif not isinstance(stmt, tirx.Bind):
                raise

    def _executed(self, stmt, passes):
        if isinstance(stmt, tirx.For | tirx.While):
            return self._executed(stmt.body, self._iterations[stmt])
        inner = [getattr(stmt, name, None) for name in ("body", "then_case", "else_case")]
        if inner := [it for it in (*inner, *getattr(stmt, "seq", ())) if it is not None]:
            return sum(self._executed(it, passes) for it in inner)
        value = getattr(stmt, "value", None)
        return 0 if value is None else passes * (_operations(value) + isinstance(stmt, tir.Store))


def _operations(value):
    """A part that occurs twice is computed once."""
    indices = [list(load.indices) for load in tir.find(value, tir.Load)]
    parts = set(tir.find(value, tir.Expr)) - set(tir.find(indices, tir.Expr))
    numbers = (it for it in parts if isinstance(it.ty, ir.PrimType) and not isinstance(it, _FREE))
    distinct = {tir.hash_of(it): it for it in numbers}.values()
    return sum(tvm_ffi.dtype(tir.dtype_of(it)).lanes for it in distinct)
