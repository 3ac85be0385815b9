"""Which kernels a function launches, and how often their threads go round each loop.

It follows the control flow of lowered TIR for all threads at once, and computes nothing else.
"""

import functools
import itertools
import math
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import tvm
import tvm_ffi
from tvm import ir
from tvm.target import Target

from dlight_ext import tir
from dlight_ext.errors import DeviceError
from dlight_ext.tir import tirx

_AXES = [f"{level}.{axis}" for level in ("blockIdx", "threadIdx") for axis in "xyz"]
_LOOPS = (tirx.For, tirx.While)


@dataclass(frozen=True)
class Launch:
    """`passes` is summed over all threads, for each level of the busiest nest of loops.

    The first level is the kernel itself, of which only threads that reach the nest count. Loops
    that never repeat are left out, as any compiler removes them.
    """

    kernel: str
    source: str
    grid: list[int]
    block: list[int]
    passes: list[int]
    walk: "Walk | None" = None


def trace_launches(func: tirx.PrimFunc, target: Target, sizes: Mapping[str, int]) -> list[Launch]:
    """Build a scheduled function, and follow one call in which its symbolic sizes are these."""
    split: list[tvm.IRModule] = []

    @ir.instrument.pass_instrument
    class KeepSplitModule:
        def run_after_pass(self, mod: tvm.IRModule, info: Any) -> None:
            if info.name == "tirx.SplitHostDevice":
                split.append(mod.clone())

    config = dict(tvm.transform.PassContext.current().config)
    with tvm.transform.PassContext(config=config, instruments=[KeepSplitModule()]):
        library = tirx.build(
            tvm.IRModule({"main": func.with_attr("global_symbol", "main")}), target
        )
    text = "".join(module.inspect_source() for module in library.imports)
    parts = (part.partition("\n") for part in text.split("// Function: ")[1:])
    sources = {name: source for name, _, source in parts}

    (mod,) = split
    symbols = (size for param in mod["main"].params for size in param.shape)
    host = Walk(mod["main"], {it: sizes[it.name] for it in symbols if isinstance(it, tir.Var)})
    launches = []
    for name, arguments in host.calls:
        kernel = Walk(mod[name], dict(zip(mod[name].params, arguments, strict=False)))
        grid, block = kernel.extents[:3], kernel.extents[3:]
        launches.append(Launch(name, sources[name], grid, block, kernel.passes(), kernel))
    return launches


class Walk:
    """Runs a function's control flow. A value has one array axis for each axis of the launch."""

    def __init__(self, func: tirx.PrimFunc, arguments: dict[tir.Var, Any]) -> None:
        self.func, self.arguments = func, arguments
        self.calls: list[tuple[str, list[Any]]] = []
        self.extents = [1] * len(_AXES)
        self._values = dict(arguments)
        self._entries: Counter[tirx.Stmt] = Counter()
        self._iterations: Counter[tirx.Stmt] = Counter()
        self._control, self._needed = _control_flow(func.body, self._watched)
        self._followed = functools.cache(self._followed_in)
        self._run(func.body, np.True_)

    def passes(self) -> list[int]:
        repeating = [it for it, count in self._iterations.items() if count > self._entries[it]]
        if not repeating:
            return [math.prod(self.extents)]

        def work(loop: tirx.Stmt) -> int:
            inner = [it for it in _loops_in(loop.body) if it in repeating]
            deeper = {it for each in inner for it in _loops_in(each.body)}
            nested = sum(_arithmetic(it) for it in inner if it not in deeper)
            return self._iterations[loop] * (_arithmetic(loop) - nested)

        busiest = max(repeating, key=work)
        nest = [loop for loop in repeating if busiest in _loops_in(loop)]  # outermost first
        return [self._entries[nest[0]], *(self._iterations[loop] for loop in nest)]

    def trips(self, loop: tirx.Stmt) -> int:
        """The mean, rounded up. 0 for any other statement."""
        return -(-self._iterations[loop] // max(self._entries[loop], 1))

    def _watched(self, stmt: tirx.Stmt) -> list[tir.Expr]:
        """What a subclass evaluates on entering this statement."""
        return []

    def _indices(self, axis: str, extent: int) -> np.ndarray:
        return np.arange(extent)

    def _goes_on(self, loop: tirx.Stmt, trip: int) -> bool:
        return True

    def _followed_in(self, stmt: tirx.Stmt) -> list[tirx.Stmt]:
        statements = stmt.seq if isinstance(stmt, tirx.SeqStmt) else [stmt]
        return [statement for statement in statements if statement in self._control]

    def _run(self, body: tirx.Stmt, active: Any) -> None:
        for stmt in self._followed(body) if active.any() else ():
            self._enter(stmt, active)

    def _enter(self, stmt: tirx.Stmt, active: Any) -> None:
        if isinstance(stmt, tirx.For):
            self._run_for(stmt, active)
        elif isinstance(stmt, tirx.While):
            self._run_while(stmt, active)
        elif isinstance(stmt, tirx.IfThenElse):
            holds = self._holds(stmt.condition)
            self._run(stmt.then_case, active & holds)
            if stmt.else_case is not None:
                self._run(stmt.else_case, active & ~holds)
        elif isinstance(stmt, tirx.Bind):
            if stmt.var in self._needed:
                self._values[stmt.var] = self._value(stmt.value)
        elif isinstance(stmt, tir.Store):
            if stmt.buffer in self._needed:
                before = self._values.get(stmt.buffer, 0)
                self._values[stmt.buffer] = np.where(active, self._value(stmt.value), before)
        elif isinstance(stmt, tirx.Evaluate):
            name, *arguments = stmt.value.args
            values = [self._value(it) if tir.is_integer(it) else None for it in arguments]
            self.calls.append((str(name.value), values))
        elif isinstance(stmt, tirx.SeqStmt):
            self._run(stmt, active)
        else:
            if _is_thread_axis(stmt):
                tag, extent = stmt.node.thread_tag, int(self._value(stmt.value))
                axis = _AXES.index(tag)
                self.extents[axis] = extent
                self._values[stmt.node.var] = self._indices(tag, extent).reshape(-1, *[1] * axis)
            self._run(stmt.body, active)

    def _run_while(self, loop: tirx.While, active: Any) -> None:
        self._entries[loop] += self._total(active)
        for trip in itertools.count():
            active = active & self._holds(loop.condition)
            if not active.any() or not self._goes_on(loop, trip):
                break
            self._iterations[loop] += self._total(active)
            self._run(loop.body, active)

    def _run_for(self, loop: tirx.For, active: Any) -> None:
        step = 1 if loop.step is None else self._value(loop.step)
        first, trips = self._value(loop.min), np.maximum(-(-self._value(loop.extent) // step), 0)
        self._entries[loop] += self._total(active)
        self._iterations[loop] += self._total(active * trips)
        for trip in range(int(np.max(trips))) if self._followed(loop.body) else ():
            if not self._goes_on(loop, trip):
                break
            self._values[loop.loop_var] = first + trip * step
            self._run(loop.body, active & (trip < trips))

    def _total(self, per_thread: Any) -> int:
        return int(np.sum(per_thread)) * math.prod(self.extents) // int(np.size(per_thread))

    def _holds(self, condition: tir.Expr) -> Any:
        return np.not_equal(self._value(condition), 0)

    def _value(self, expr: tir.Expr) -> Any:
        return tir.evaluate(expr, self._look_up)

    def _look_up(self, expr: tir.Expr) -> Any:
        if tir.calls(expr, "call_extern") and expr.args[0].value == "abs":  # from `on_host`
            return self._value(expr.args[1])
        is_cell = isinstance(expr, tir.Load) and all(tir.constant(i) == 0 for i in expr.indices)
        if (value := self._values.get(expr.source if is_cell else expr)) is None:
            raise DeviceError(f"its loops cannot be counted, as they depend on {expr}")
        return value


def _control_flow(
    body: tirx.Stmt, watched: Callable[[tirx.Stmt], list[tir.Expr]]
) -> tuple[set[tirx.Stmt], set[tir.Var]]:
    """The statements to follow, and the variables that they depend on.

    Those are loops, launches, the watched, what holds them, and the variables' assignments.
    """
    statements = tir.find(body, tirx.Stmt)  # innermost first
    kept: set[tirx.Stmt] = set()
    seen = {stmt: values for stmt in statements if (values := watched(stmt))}
    needed: set[tir.Var] = set(tir.find(list(seen.values()), tir.Var))

    def matters(stmt: tirx.Stmt) -> bool:
        if isinstance(stmt, tirx.Bind | tir.Store):
            return (stmt.var if isinstance(stmt, tirx.Bind) else stmt.buffer) in needed
        if isinstance(stmt, tirx.Evaluate):
            return tir.calls(stmt.value, "call_ffi_kernel")
        parts = [getattr(stmt, name, None) for name in ("body", "then_case", "else_case")]
        holds_kept = any(it in kept or it in seen for it in (*parts, *getattr(stmt, "seq", ())))
        return holds_kept or isinstance(stmt, _LOOPS) or _is_thread_axis(stmt)

    while found := [stmt for stmt in statements if stmt not in kept and matters(stmt)]:
        kept.update(found)
        for stmt in found:
            for name in ("min", "extent", "step", "condition", "value"):
                if (expr := getattr(stmt, name, None)) is not None:
                    needed.update(tir.find(expr, tir.Var))
    return kept | set(seen), needed


def _loops_in(stmt: tirx.Stmt) -> set[tirx.Stmt]:
    return {loop for kind in _LOOPS for loop in tir.find(stmt, kind)}


def _arithmetic(stmt: tirx.Stmt) -> int:
    """A rough size of the work, enough to tell a loop that multiplies from one that copies."""
    products = [it for it in tir.find(stmt, tirx.Mul) if "float" in tir.dtype_of(it)]
    lanes = sum(tvm_ffi.dtype(tir.dtype_of(product)).lanes for product in products)
    return lanes + len(tir.find(stmt, ir.Call)) + len(tir.find(stmt, tir.Store))


def _is_thread_axis(stmt: tirx.Stmt) -> bool:
    return isinstance(stmt, tirx.AttrStmt) and stmt.attr_key == "thread_extent"
