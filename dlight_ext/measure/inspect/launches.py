"""Which kernels a function launches, and how often their threads go round each loop.

It follows the control flow of lowered TIR for all threads at once, and computes nothing else.
"""

import functools
import itertools
import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import tvm
import tvm_ffi
from tvm import ir
from tvm.target import Target

from dlight_ext import tir
from dlight_ext.errors import DeviceError
from dlight_ext.gpu import overflow
from dlight_ext.gpu.adreno import opencl
from dlight_ext.tir import tirx

_AXES = [f"{level}.{axis}" for level in ("blockIdx", "threadIdx") for axis in "xyz"]
_LOOPS = (tirx.For, tirx.While)
_MOST_UNROLLED_TRIPS = 64
# The multiplications of a call, by a part of its name. An exact power is a polynomial.
_CALL_PRODUCTS = {"dot": 4, "exp": 12}


@dataclass(frozen=True, eq=False)
class Loop:
    """`entries` and `passes` are summed over all threads. `products` leaves out its `loops`."""

    entries: int
    passes: int
    products: int
    loops: "list[Loop]"
    has_fixed_trips: bool = True
    has_barrier: bool = False

    @property
    def trips(self) -> float:
        return self.passes / max(self.entries, 1)

    @property
    def may_be_unrolled(self) -> bool:
        is_even = self.has_fixed_trips and self.trips.is_integer()
        return self.trips <= (_MOST_UNROLLED_TRIPS if is_even else 1)


@dataclass(frozen=True)
class Launch:
    """`body` is the kernel, as a loop of one pass for each thread that reaches its busiest loop."""

    kernel: str
    source: str
    grid: list[int]
    block: list[int]
    body: Loop
    walk: "Walk | None" = None


def known_values(func: tirx.PrimFunc, arguments: Sequence[Any]) -> dict[str, Any]:
    """A call's sizes, scalars and arrays of indices, by name."""
    known = {}
    for param, value in zip(func.params, arguments, strict=True):
        if not tirx.is_buffer_var(param):
            known[param.name] = value
            continue
        sizes = zip([*param.shape, param.elem_offset], [*value.shape, 0], strict=True)
        known |= {it.name: size for it, size in sizes if isinstance(it, tir.Var)}
        if value.dtype.kind == "i":
            known[param.name] = value.reshape(-1)
    return known


def trace_launches(func: tirx.PrimFunc, target: Target, known: Mapping[str, Any]) -> list[Launch]:
    """Build a scheduled function, and follow one call, of which this much is known."""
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
    host = Walk(mod["main"], {}, known)
    launches = []
    for name, arguments in host.calls:
        body = tir.rewrite(mod[name].body, tirx.IfThenElse, _on_an_adreno)
        func = mod[name].with_body(tir.rewrite(body, tirx.AttrStmt, _unrolled))
        kernel = Walk(func, dict(zip(func.params, arguments, strict=False)), known)
        grid, block = kernel.extents[:3], kernel.extents[3:]
        launches.append(Launch(name, sources[name], grid, block, kernel.body(), kernel))
    return launches


def _on_an_adreno(branch: tirx.IfThenElse) -> tirx.Stmt:
    """Plain Android's kernels ask the driver what it is, and are counted as an Adreno's."""
    if not any(map(opencl.asks_if_mali, tir.find(branch.condition, ir.Call))):
        return branch
    answer = tir.rewrite(branch.condition, ir.Call, lambda _: tir.cast(False, "bool"))
    is_dropped = tir.constant(tir.simplify(answer)) == 0
    return tirx.Evaluate(0) if is_dropped else tirx.IfThenElse(answer, branch.then_case, None)


def _unrolled(attribute: tirx.AttrStmt) -> tirx.Stmt:
    """What the source leaves for the driver to unroll is no loop in the machine code."""
    loop = attribute.body
    if attribute.attr_key != "pragma_unroll" or not isinstance(loop, tirx.For):
        return attribute
    indices = (loop.min + trip for trip in range(int(loop.extent)))
    return tirx.stmt_seq(*(tir.substitute(loop.body, {loop.loop_var: it}) for it in indices))


class Walk:
    """Runs a function's control flow. A value has one array axis for each axis of the launch."""

    def __init__(
        self, func: tirx.PrimFunc, arguments: dict[tir.Var, Any], known: Mapping[str, Any]
    ) -> None:
        self.func, self.arguments, self.known = func, arguments, known
        self._given = {*func.params, *_sizes_of(func)}
        self.calls: list[tuple[str, list[Any]]] = []
        self.extents = [1] * len(_AXES)
        self._values: dict[Any, Any] = dict(arguments)
        self._entries: Counter[tirx.Stmt] = Counter()
        self._iterations: Counter[tirx.Stmt] = Counter()
        self._control, self._needed = _control_flow(func.body, self._watched)
        self._followed = functools.cache(self._followed_in)
        self._run(func.body, np.True_)

    def body(self) -> Loop:
        whole = self._loop(self.func.body)
        busiest = max(whole.loops, key=_work, default=None)
        threads = busiest.entries if busiest and _work(busiest) else math.prod(self.extents)
        return replace(whole, entries=threads, passes=threads)

    def _loop(self, stmt: tirx.Stmt) -> Loop:
        inner = _outermost_loops(stmt.body if isinstance(stmt, _LOOPS) else stmt)
        return Loop(
            self._entries[stmt],
            self._iterations[stmt],
            _products(stmt) - sum(map(_products, inner)),
            [self._loop(loop) for loop in inner],
            not isinstance(stmt, tirx.For) or tir.constant(stmt.extent) is not None,
            any(tir.calls(call, "tvm_storage_sync") for call in tir.find(stmt, ir.Call)),
        )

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
            if stmt.var in self._needed and tir.is_integer(stmt.var):
                self._values[stmt.var] = self._value(stmt.value)
        elif isinstance(stmt, tir.Store):
            if stmt.buffer in self._needed:
                cell = stmt.buffer, *map(tir.constant, stmt.indices)
                before = self._values.get(cell, 0)
                self._values[cell] = np.where(active, self._value(stmt.value), before)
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
        if opencl.asks_if_mali(expr):
            return np.False_
        if isinstance(expr, tir.Var) and expr not in self._values and expr in self._given:
            return self.known[expr.name]
        is_tensor = isinstance(expr, tir.Load) and expr.source.scope() == "global"
        if is_tensor and expr.source.name in self.known:
            # Threads that a guard keeps out may have any index.
            return self.known[expr.source.name].take(self._value(*expr.indices), mode="clip")
        is_cell = isinstance(expr, tir.Load) and None not in map(tir.constant, expr.indices)
        key = (expr.source, *map(tir.constant, expr.indices)) if is_cell else expr
        if (value := self._values.get(key)) is None:
            raise DeviceError(f"its loops cannot be counted, as they depend on {expr}")
        return value


def _control_flow(
    body: tirx.Stmt, watched: Callable[[tirx.Stmt], list[tir.Expr]]
) -> tuple[set[tirx.Stmt], set[tir.Var]]:
    """The statements to follow, and the variables that they depend on.

    Those are loops, launches, the watched, what holds them, and the variables' assignments.
    """
    statements = tir.find(body, tirx.Stmt)  # innermost first
    rare = set(tir.find(list(filter(overflow.is_rare, statements)), tirx.Stmt))
    statements = [stmt for stmt in statements if stmt not in rare]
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


def _sizes_of(func: tirx.PrimFunc) -> list[tir.Var]:
    buffers = filter(tirx.is_buffer_var, func.params)
    return tir.find([[*it.shape, it.elem_offset] for it in buffers], tir.Var)


def _outermost_loops(stmt: tirx.Stmt | None) -> list[tirx.Stmt]:
    if stmt is None or isinstance(stmt, _LOOPS):
        return [] if stmt is None else [stmt]
    parts = [getattr(stmt, name, None) for name in ("body", "then_case", "else_case")]
    return [loop for part in [*parts, *getattr(stmt, "seq", ())] for loop in _outermost_loops(part)]


def _products(stmt: tirx.Stmt) -> int:
    """Roughly, as a compiler may share or fold some."""
    products = [it for it in tir.find(stmt, tirx.Mul) if tir.find(it, tir.Load)]
    lanes = sum(tvm_ffi.dtype(tir.dtype_of(product)).lanes for product in products)
    calls = [call for call in tir.find(stmt, ir.Call) if isinstance(call.op, ir.Op)]
    names = [it.args[0].value if "extern" in it.op.name else tir.operator_name(it) for it in calls]
    return lanes + sum(
        count
        for name in names
        for it, count in _CALL_PRODUCTS.items()
        if it in name and "native" not in name
    )


def _work(loop: Loop) -> int:
    return loop.passes * loop.products + sum(map(_work, loop.loops))


def _is_thread_axis(stmt: tirx.Stmt) -> bool:
    return isinstance(stmt, tirx.AttrStmt) and stmt.attr_key == "thread_extent"
