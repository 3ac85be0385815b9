"""A model library on any of our devices, with weights from a file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import tvm
from tvm import relax

from dlight_ext.devices import Device
from dlight_ext.devices.launches import Launches
from dlight_ext.errors import InputError
from dlight_ext.measure.kit.runner import Runner, metadata_of


class ModelRunner(Runner):
    """It takes the weights that `device.load_weights` gives, and its logits are a NumPy array."""

    def __init__(self, device: Device, library: Path, capacity: int) -> None:
        self._device = device
        self._counted: dict[str, Launches | None] | None = None
        vm = relax.VirtualMachine(device.load(library), device.tvm_device)
        if metadata_of(vm).get("kv_state_kind", "kv_cache") != "kv_cache":
            raise InputError("unsupported architecture: it does not use the paged KV cache alone")
        super().__init__(device, vm, capacity)

    @contextmanager
    def counting(self) -> Iterator[dict[str, Launches | None]]:
        """Yield the launches of the block's first `prefill` chunk, and of its first `decode`."""
        self._counted = {}
        try:
            yield self._counted
        finally:
            self._counted = None

    def _forward(self, step: str, tokens: Sequence[int]) -> None:
        if self._counted is None or step in self._counted:
            super()._forward(step, tokens)
            return
        with self._device.launches() as self._counted[step]:
            super()._forward(step, tokens)

    def _upload(self, tokens: Sequence[int]) -> tvm.runtime.Tensor:
        return self._device.tensor(np.array(tokens, np.int32))

    def _read(self, tensor: tvm.runtime.Tensor) -> np.ndarray:
        return tensor.numpy().reshape(-1)


def open_runners(
    device: Device, libraries: dict[str, Path], weights: Path, capacity: int
) -> dict[str, ModelRunner]:
    """A runner for each library of one model. They share one copy of the weights."""
    runners = {side: ModelRunner(device, path, capacity) for side, path in libraries.items()}
    loaded = device.load_weights(weights, next(iter(runners.values())).parameter_names)
    for runner in runners.values():
        runner.attach(loaded)
    return runners
