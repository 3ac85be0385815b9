"""Runs a function on whatever JAX has, and times it only on a TPU."""

import time
from collections.abc import Sequence
from typing import Any

import jax
import numpy as np

from dlight_ext.tpu.bridge import attached_chip, keep_to_cpu_without_tpu
from dlight_ext.tpu.chips import Chip


def find_tpu() -> Chip | None:
    keep_to_cpu_without_tpu()
    return attached_chip()


class PreparedCall:
    """A function of one input, with its weights converted and everything on the device."""

    def __init__(self, function: Any, weights: Sequence[np.ndarray], x: np.ndarray) -> None:
        self._function, self._x = function.prepare(*weights, None), jax.device_put(x)

    def result(self) -> np.ndarray:
        return np.asarray(self._function(self._x))

    def seconds(self, calls: int) -> float:
        """One call's share of many that are queued back to back, dispatch included."""
        call = jax.jit(_apply)
        call(self._function, self._x).block_until_ready()
        start = time.perf_counter()
        for _ in range(calls):
            result = call(self._function, self._x)
        result.block_until_ready()
        return (time.perf_counter() - start) / calls


def _apply(function: Any, x: jax.Array) -> jax.Array:
    return function(x)
