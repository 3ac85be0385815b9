"""Scales that are stored as bits of integer arrays, where random bits would give inf and NaN."""

from collections.abc import Mapping

import numpy as np
from tvm import ir

from dlight_ext import tir
from dlight_ext.measure.reference.grid import Grid
from dlight_ext.measure.reference.interpreter import Values
from dlight_ext.measure.reference.nests import is_float
from dlight_ext.tir import tirx

_TRIED, _FEWEST_KEPT = 1 << 17, 64


def scales_in_bits(weight: tir.Expr) -> list[tuple[tir.Load, list[tir.Expr]]]:
    """Each integer element that is read as wide floats or as exponents, with those floats."""
    found: list[tuple[tir.Load, list[tir.Expr]]] = []
    for call in tir.find(weight, ir.Call):
        is_wide = is_float(call.ty.dtype) and not tir.is_narrow_float(call)
        if not (is_wide and tir.operator_name(call) in ("reinterpret", "exp2")):
            continue
        *inner, read = tir.find(call, tir.Load) or [None]
        is_alone = read is not None and len(inner) == len(tir.find(list(read.indices), tir.Load))
        if is_alone and tir.is_integer(read):
            if not any(tir.same(load, read) for load, _ in found):
                found.append((read, []))
            next(floats for load, floats in found if tir.same(load, read)).append(call)
    return found


def fill_scales(
    load: tir.Load,
    floats: list[tir.Expr],
    size: float,
    values: Values,
    loops: Mapping[tir.Var, np.ndarray],
    rng: np.random.Generator,
) -> None:
    """Redraw the elements that `load` reads, from the words whose floats are closest to `size`."""
    array, word = values[load.source], tirx.Var("word", tir.dtype_of(load))
    limits = np.iinfo(array.dtype)
    words = rng.integers(limits.min, limits.max, _TRIED, array.dtype, endpoint=True)
    grid = Grid({**values, **dict.fromkeys(loops, 0), word: words})
    with np.errstate(all="ignore"):
        ratios = [grid.evaluate(tir.replace(it, load, word)) / size for it in floats]
        octaves = np.nan_to_num(np.abs(np.log2(ratios)).max(axis=0), nan=np.inf)
    kept = words[octaves <= max(1, np.sort(octaves)[_FEWEST_KEPT])]
    reached = Grid(values, loops).position(load.source, load.indices, False)
    places = np.ix_(
        *(
            np.arange(size) if tir.find(index, tir.Load) else np.unique(at)  # Any may be gathered.
            for index, at, size in zip(load.indices, reached, array.shape, strict=True)
        )
    )
    array[places] = rng.choice(kept, array[places].shape)
