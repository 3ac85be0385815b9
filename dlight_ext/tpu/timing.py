"""Runs a function on whatever JAX has, and times it only on a TPU."""

import os
import time
from collections.abc import Sequence
from typing import Any

import jax
import numpy as np

from dlight_ext.tpu.bridge import attached_chip, keep_to_cpu_without_tpu
from dlight_ext.tpu.chips import Chip


def find_tpu() -> Chip | None:
    keep_to_cpu_without_tpu()
    if (devices := _cpu_devices()) > 1:
        # Pallas's interpreter deadlocks unless JAX has more threads than CPU devices.
        os.environ.setdefault("PJRT_NPROC", str(max(4 * devices, os.cpu_count() or 0)))
    return attached_chip()


def chip_count() -> int:
    """This machine's TPUs, or without one, the CPU devices that JAX_NUM_CPU_DEVICES asks for."""
    return jax.local_device_count() if find_tpu() else _cpu_devices()


def _cpu_devices() -> int:
    return max(int(jax.config.values["jax_num_cpu_devices"]), 1)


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
