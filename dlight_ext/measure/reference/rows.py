"""Gives a product's activations what real ones have, and normal data hides."""

from collections.abc import Mapping

import numpy as np

from dlight_ext import tir
from dlight_ext.measure.reference.grid import Grid
from dlight_ext.measure.reference.interpreter import Values, loop_ranges
from dlight_ext.measure.reference.nests import Nest, without_float_casts

ROW_KINDS = 3
_OUTLIER_SIZE, _OUTLIER_SPACING = 64, 128
# Brings a sum of one sign to about the largest of many normal ones.
_ONE_SIGN_SIZE = 6


def vary_rows(
    nest: Nest,
    values: Values,
    sizes: Mapping[tir.Buffer, float],
    rng: np.random.Generator,
    first_kind: int | None,
) -> None:
    """Change the activations in place, if they are one of the float arrays that have `sizes`.

    The kinds of row take turns from `first_kind` on. If that is None, all rows are normal.
    """
    load = without_float_casts(nest.factors[0]) if nest.factors else None
    if not (nest.factors and isinstance(load, tir.Load) and load.source in sizes):
        return
    loops, size = loop_ranges(nest, values), sizes[load.source]
    axis = next((at for at, index in enumerate(load.indices) if index in set(nest.reduced)), None)
    if axis is None or not all(map(len, loops.values())):
        return
    k = load.indices[axis]
    depth = len(loops[k])
    view = np.moveaxis(values[load.source], axis, -1)[..., :depth]
    rows = view.reshape(-1, depth).astype(np.float32)
    normal, one_sign, outliers = rows, rows[:0], rows[:0]
    if first_kind is not None:
        normal, one_sign, outliers = (
            rows[(kind - first_kind) % ROW_KINDS :: ROW_KINDS] for kind in range(ROW_KINDS)
        )
    # A wrong bound drops these, and one ordinary term of thousands is lost in rounding.
    normal[:, [0, -1]] = np.copysign(size * max(depth**0.5 / 4, 1), normal[:, [0, -1]])

    column = {
        var: points[(at := rng.integers(len(points))) : at + 1] for var, points in loops.items()
    }
    weights = Grid(values, column | {k: loops[k]}).evaluate(nest.factors[1])
    one_sign[:] = np.copysign(one_sign, weights.reshape(-1)) * min(_ONE_SIGN_SIZE / depth**0.5, 1)

    channels = rng.choice(depth, -(-depth // _OUTLIER_SPACING), replace=False)
    outliers[:, channels] = np.copysign(_OUTLIER_SIZE * size, outliers[:, channels])
    outliers /= (1 + _OUTLIER_SIZE**2 * len(channels) / depth) ** 0.5
    view[...] = rows.reshape(view.shape)
