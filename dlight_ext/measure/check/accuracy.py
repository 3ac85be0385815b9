"""How far a result is from float64, and how far rounding may take it."""

from typing import Any

import ml_dtypes
import numpy as np

from dlight_ext.measure.sides import OURS
from dlight_ext.options import Options

_INT8_ERROR = 0.03


def epsilon(dtype: Any) -> float:
    return float(ml_dtypes.finfo(str(dtype)).eps)


def sum_tolerance(dtype: Any, terms: float, accumulator: Any) -> float:
    """Room for a few roundings to `dtype`, and for one in the accumulator at each term."""
    return 4 * epsilon(dtype) + epsilon(accumulator) * terms**0.5


def int8_tolerance(side: str) -> float:
    return _INT8_ERROR if side == OURS and Options.current().activations == "int8" else 0


def size_of_outputs(expected: np.ndarray) -> float:
    """The outputs have unit variance, which stands in for their size when there are very few."""
    return float(np.abs(expected).max(initial=1, where=np.isfinite(expected)))


def relative_error(found: np.ndarray, expected: np.ndarray) -> float:
    return float(np.abs(found.astype(np.float64) - expected).max()) / size_of_outputs(expected)
