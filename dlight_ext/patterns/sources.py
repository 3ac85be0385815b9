"""Which elements of its stored arrays each weight reads."""

import math
from typing import Literal

import numpy as np

from dlight_ext import tir
from dlight_ext.environment.limits import MOST_INDICES
from dlight_ext.patterns.refusal import Refusal
from dlight_ext.patterns.stages import Axis
from dlight_ext.patterns.weights import Source, Weights
from dlight_ext.tir import tirx

# The nodes that can hold a function of k still for a while.
_STEPPED = (tirx.FloorDiv, tirx.LT, tirx.LE, tirx.GT, tirx.GE)


def read_sources(value: tir.Expr, n: Axis, k: Axis) -> Weights:
    """The weights of an expression of n and k, with no format yet."""

    def single_group(index: tirx.FloorDiv) -> tir.Expr:
        is_zero = (step_of(index, k) or 0) >= (k.size or math.inf)
        return tir.cast(0, tir.dtype_of(index)) if is_zero else index

    def folded(load: tir.Load) -> tir.Load:
        return tir.load(
            load.source, *(i if tir.find(i, tir.Var) else tir.simplify(i) for i in load.indices)
        )

    value = tir.rewrite(tir.rewrite(value, tirx.FloorDiv, single_group), tir.Load, folded)
    loads: list[tir.Load] = []
    for load in tir.find(value, tir.Load):
        if not any(tir.same(load, other) for other in loads):
            loads.append(load)
        if tir.dtype_of(load) == "bool":
            raise Refusal(f"{load.source.name} is bool, which has no vectors: store it as uint8")
    if not loads:
        raise Refusal("its weights are computed from their position, not stored")
    sources = tuple(_source(load, n, k) for load in loads if not _keys(load))
    lookups = tuple(_lookup(load, n, k) for load in reversed(loads) if _keys(load))
    if lookups and not any(source.n_step and source.k_step for source in sources):
        raise _irregular(lookups[0].load)  # The matrix itself is gathered.
    if lookups and isinstance(value, tir.Load):  # To kernels, a bare load is a plain matrix.
        value = tirx.Mul(value, tir.cast(1, tir.dtype_of(value)))
    return Weights(value, sources, None, lookups)


def _keys(load: tir.Load) -> list[tir.Expr]:
    """The indices that are read from another array."""
    return [index for index in load.indices if tir.find(index, tir.Load)]


def _lookup(load: tir.Load, n: Axis, k: Axis) -> Source:
    if not tir.uses(_keys(load), [k.var]):
        raise _irregular(load)
    *leading, last = load.indices
    step = None if tir.uses(leading, [n.var]) else step_of(last, n)
    if step and not _is_below((n.extent - 1) // step, load.source.shape[-1]):
        step = None
    return Source(load, step, None, "n" if step else None, is_lookup=True)


def _is_below(index: tir.Expr | int, extent: tir.Expr) -> bool:
    return tir.constant(tir.simplify(tir.cast(index, "int64") < tir.cast(extent, "int64"))) == 1


def _source(load: tir.Load, n: Axis, k: Axis) -> Source:
    """Kernels read ahead of any condition, so every element in reach must exist."""
    steps: dict[str, int] = {}
    contiguous: Literal["n", "k"] | None = None
    positions = None
    for index, extent in zip(load.indices, load.source.shape, strict=True):
        name: Literal["n", "k"] = "n" if tir.uses(index, [n.var]) else "k"
        axis = n if name == "n" else k
        if not tir.uses(index, [axis.var]):
            contiguous, last = contiguous if tir.constant(extent) == 1 else None, index
        elif name in steps:
            raise _irregular(load)
        elif step := step_of(index, axis):
            steps[name], contiguous, last = step, name, (axis.extent - 1) // step
        elif name == "k" and k.size and (positions := values_along(index, k, k.size)) is not None:
            steps[name], contiguous = _run_length(positions), name
            last = int(positions.max()) if positions.min() >= 0 else extent
        else:
            raise _irregular(load)
        if not _is_below(last, extent):
            raise Refusal(f"{load.source.name} may be smaller than the matrix: store it padded")
    return Source(load, steps.get("n"), steps.get("k"), contiguous, positions)


def _irregular(load: tir.Load) -> Refusal:
    return Refusal(
        f"its weights come from {load.source.name} at an index other than n // a or a function "
        "of k: gather, slice or reshape them in a separate function"
    )


def step_of(index: tir.Expr, axis: Axis) -> int | None:
    """The s for which `index` is `axis // s`."""
    if index.same_as(axis.var):
        return 1
    if isinstance(index, tirx.FloorDiv | tirx.Div):
        step, divisor = step_of(index.a, axis), tir.constant(index.b)
        return step * divisor if step and divisor and divisor > 0 else None
    if isinstance(index, tirx.Cast) and tir.dtype_of(index) in ("int32", "int64"):
        return step_of(index.value, axis)
    return None


def values_along(expr: tir.Expr, axis: Axis, count: int) -> np.ndarray | None:
    """At the axis's first points, if it depends on nothing else and no type of it wraps around."""
    points, parts = np.arange(count), tir.find(expr, tir.Expr)
    try:
        with np.errstate(divide="raise"):
            found = [tir.evaluate(part, {axis.var: points}.__getitem__) for part in parts]
    except (KeyError, FloatingPointError):
        return None
    for part, values in zip(parts, found, strict=True):
        if not np.array_equal(np.asarray(values).astype(tir.dtype_of(part)), values):
            return None
    return np.broadcast_to(found[-1], count)


def _run_length(values: np.ndarray) -> int:
    """The largest step at whose multiples alone they change."""
    return math.gcd(*np.flatnonzero(np.diff(values)) + 1) or len(values)


def group_size(values: list[tir.Expr], weights: Weights, k: Axis) -> int | None:
    """How many consecutive weights have the same `values`. None means all of K."""
    depth = k.size or MOST_INDICES
    sources = [weights.source_of(load) for load in tir.find(values, tir.Load)]
    steps = [source.k_step or depth for source in sources]
    # A lookup changes whenever its index does, which may be within one stored element.
    indices = [index for it in sources if it.is_lookup for index in it.load.indices]

    def opaque(part: tir.Expr) -> tir.Expr:
        return tirx.Var("_", tir.dtype_of(part))

    def stepped(part: tir.Expr) -> tir.Expr:
        if not k.size or (found := values_along(part, k, depth)) is None:
            return part
        steps.append(_run_length(found))
        return opaque(part)

    rest = tir.rewrite([*values, *indices], tir.Load, opaque)
    for kind in _STEPPED:
        rest = tir.rewrite(rest, kind, stepped)
    if tir.uses(rest, [k.var]):
        return 1
    return math.gcd(*(step for step in steps if step < depth)) or None
