"""One call of any unscheduled PrimFunc: its arguments, what it should give, and how closely."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import ml_dtypes
import numpy as np
from tvm import ir
from tvm.target import Target

from dlight_ext import tir
from dlight_ext.devices import float16_products
from dlight_ext.measure.reference.inputs import random_inputs
from dlight_ext.measure.reference.interpreter import Values, most_updates, run_nests, shape_of
from dlight_ext.measure.reference.nests import Nest, NoReferenceError, is_float, read_nests
from dlight_ext.measure.reference.sizes import choose_sizes, row_extents
from dlight_ext.measure.sides import OURS
from dlight_ext.options import Options
from dlight_ext.tir import tirx

DEFAULT_COLUMNS = 1000
# An output of zeros has an error of 1, which the room for a long sum in bfloat16 would let pass.
MAX_TOLERANCE = 0.5
# The sums are moved by this share of the largest, to see how an epilogue passes their error on.
_NUDGE = 1 / 32
_INT8_ERROR = 0.03
# Float32's epsilons that a library's or a fast exp, tanh or erf may be off by.
_FUNCTION_ERROR = 16


@dataclass(frozen=True, eq=False)
class Trial:
    """`arguments` are in parameter order, and `expected` has the outputs by position.

    An output's errors count in its `units`: its largest element, or more where it magnifies the
    rounding of a sum. They are infinite where the sum is so near a step that either side is right.
    """

    arguments: list[Any]
    expected: dict[int, np.ndarray]
    units: dict[int, np.ndarray | float]
    rows: int

    def error(self, found: Mapping[int, np.ndarray]) -> float:
        """The largest error of any output. NaN if an element was not written."""
        return float(np.max([self.errors(at, found[at]).max(initial=0) for at in self.expected]))

    def errors(self, position: int, found: np.ndarray) -> np.ndarray:
        """The error of each element of one output."""
        expected, wide = self.expected[position], found.astype(np.float64)
        if wide.shape != expected.shape:
            raise ValueError(f"output {position} has the shape {wide.shape}, not {expected.shape}")
        with np.errstate(invalid="ignore", over="ignore"):
            errors = np.abs(wide - expected) / self.units[position]
            # Past the range of the output's type, infinity is the rounded answer.
            is_exact = wide == np.where(np.isinf(wide), expected.astype(found.dtype), expected)
        return np.where(is_exact | np.isnan(wide) & np.isnan(expected), 0, errors)


def make_trial(
    func: tirx.PrimFunc,
    rows: int,
    seed: int = 0,
    *,
    columns: int = DEFAULT_COLUMNS,
    side: str = OURS,
) -> Trial:
    """Random arguments, with NaN in float outputs and a wrong value in each element of others.

    Symbolic leading sizes, or the number of indices, come to `rows` in all, or to the next count
    that they can. Any other symbolic size is `columns`. A product's rows are in turn normal, of the
    weights' signs, and with outliers; `seed` also says which of these is first. Stock's rows
    are all normal: it may sum the others in float16, and is not ours to mend.
    """
    nests = read_nests(func)
    sizes = choose_sizes(func, nests, rows, columns)
    rng = np.random.default_rng([seed, rows])
    given = sizes | random_inputs(func, nests, sizes, rng, seed if side == OURS else None)
    values = run_nests(nests, given)
    outputs = {at: param for at, param in enumerate(func.params) if param not in given}
    arguments = [given[p] if p in given else _poisoned(values[p], p.dtype) for p in func.params]
    expected = {at: values[buffer].astype(np.float64, copy=False) for at, buffer in outputs.items()}
    units = _units(nests, values, list(outputs.values()))
    count = math.prod(shape_of(row_extents(nests), sizes))
    return Trial(arguments, expected, dict(zip(outputs, units, strict=True)), count)


def after_sums(func: tirx.PrimFunc, arguments: list[Any], sums: np.ndarray) -> Trial | None:
    """The function's own epilogue over sums that a workload gave. None if it has none."""
    try:
        nests = read_nests(func)
    except NoReferenceError:
        return None
    (product, *epilogue), output = nests, func.params[-1]
    if not epilogue:
        return None
    values = run_nests(epilogue, {output.shape[0]: len(sums), product.buffer: sums})
    arguments = [*arguments[:-1], _poisoned(values[output], output.dtype)]
    at, (units,) = len(arguments) - 1, _units(nests, values, [output])
    return Trial(arguments, {at: values[output].astype(np.float64)}, {at: units}, len(sums))


def tolerance(
    func: tirx.PrimFunc, target: Target | str, side: str, rows: int | None = None
) -> float:
    """The most that `Trial.error` may be for a side's own kernels.

    Stock's sum in the function's type. Ours sum in float32, but for short runs in Adreno's tiles.
    """
    nests = read_nests(func)
    nodes = tir.find([nest.value for nest in nests], tir.Expr)
    computed = [it for it in nodes if isinstance(it.ty, ir.PrimType) and is_float(it.ty.dtype)]
    # A stored float8 is read exactly, and no kernel may lose as much as its precision.
    computed = [it for it in computed if isinstance(it, tirx.Cast) or not tir.is_narrow_float(it)]
    if not computed:
        return 0.0
    dtype = max(map(tir.dtype_of, computed), key=_epsilon)
    calls = any(isinstance(node, ir.Call) for node in computed)
    extra = _FUNCTION_ERROR * _epsilon("float32") if calls else 0
    sums = [nest for nest in nests if nest.initial is not None and is_float(nest.buffer.dtype)]
    if not sums:  # `Trial.error` already allows for the number of a scatter's updates.
        only_moves = all(isinstance(it.value, tir.Load) and not it.combiner for it in nests)
        return _epsilon(dtype) if only_moves else sum_tolerance(dtype) + extra

    multiplied_in, run = float16_products(target, rows)
    dtype = multiplied_in if dtype == "float16" else dtype

    def room(nest: Nest) -> float:
        terms = math.prod(tir.constant(nest.loops[var]) or DEFAULT_COLUMNS for var in nest.reduced)
        own = str(nest.buffer.dtype)
        if side != OURS:
            return sum_tolerance(dtype, terms, own)
        runs = _epsilon(own) * min(terms, run) ** 0.5 / 2 if own == "float16" else 0
        return sum_tolerance(dtype, terms, "float32") + runs

    int8 = _INT8_ERROR if side == OURS and Options.current().activations == "int8" else 0
    return min(sum(map(room, sums)) + extra + int8, MAX_TOLERANCE)


def sum_tolerance(dtype: Any, terms: float = 1, accumulator: Any = None) -> float:
    """Room for a few roundings to `dtype`, and for one in the accumulator at each term."""
    return 4 * _epsilon(dtype) + _epsilon(accumulator or dtype) * terms**0.5


def size_of_outputs(expected: np.ndarray) -> float:
    """The outputs have unit variance, which stands in for their size when there are very few."""
    return float(np.abs(expected).max(initial=1, where=np.isfinite(expected)))


def _epsilon(dtype: Any) -> float:
    return float(ml_dtypes.finfo(str(dtype)).eps)


def _poisoned(expected: np.ndarray, dtype: Any) -> np.ndarray:
    if is_float(dtype):
        return np.full(expected.shape, np.nan, str(dtype))
    return np.asarray(~expected)


def _units(
    nests: Sequence[Nest], values: Values, outputs: Sequence[tir.Buffer]
) -> list[np.ndarray | float]:
    units: dict[tir.Buffer, Any] = {it: size_of_outputs(values[it]) for it in outputs}
    for nest in nests:
        if nest.combiner and nest.initial is None and is_float(nest.buffer.dtype):
            dtype, terms = nest.buffer.dtype, max(most_updates(nest, values), 1)
            if nest.buffer in units:
                units[nest.buffer] *= sum_tolerance(dtype, terms) / sum_tolerance(dtype)
    sums = [at for at, nest in enumerate(nests) if nest.initial is not None]
    if sums and is_float((total := nests[sums[-1]].buffer).dtype):
        epilogue = nests[sums[-1] + 1 :]
        step = _NUDGE * size_of_outputs(values[total])
        up, down = (run_nests(epilogue, values | {total: values[total] + d}) for d in (step, -step))
        for buffer in {nest.buffer for nest in epilogue} & set(outputs):
            above, at, below = (it[buffer].astype(np.float64) for it in (up, values, down))
            with np.errstate(invalid="ignore"):
                slope, bend = np.abs(above - below) / 2, np.abs(above - 2 * at + below)
            # A step bends by twice its slope. So does a kink or a minimum, but by little.
            is_step = (bend > 1.5 * slope) & (bend > 2 * step)
            units[buffer] = np.where(is_step, np.inf, np.fmax(units[buffer], slope / _NUDGE))
    return list(units.values())
