"""Runs one sequence through a model library, the built-in one or MLC-LLM's, on any device."""

import functools
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from tvm import relax

from dlight_ext.devices import Device
from dlight_ext.errors import InputError

_PAGE_SIZE = 16
_SEQUENCE = 0


class ModelRunner:
    """Load the library, then `attach` weights. Each `prefill` starts a new sequence.

    Calls return as soon as the work is queued: `logits` or `device.sync` waits for it.
    """

    def __init__(self, device: Device, library: Path, capacity: int) -> None:
        """`capacity` is the length of the longest sequence, in tokens."""
        self._device = device
        module = device.load(library)
        self._vm = relax.VirtualMachine(module, device.tvm_device)
        metadata = json.loads(self._vm["_metadata"]())
        if metadata.get("kv_state_kind", "kv_cache") != "kv_cache":
            raise InputError("unsupported architecture: it does not use the paged KV cache alone")
        self.parameter_names: list[str] = [param["name"] for param in metadata["params"]]
        self._chunk = min(metadata["prefill_chunk_size"], capacity)
        self._steps = functools.cache(self._vm.__getitem__)
        self._clear, self._add, self._begin, self._end = (
            device.function(f"vm.builtin.kv_state_{name}")
            for name in ("clear", "add_sequence", "begin_forward", "end_forward")
        )
        self._reshape = device.function("vm.builtin.reshape")
        self._item = device.function("ffi.ArrayGetItem")
        self._sequences = device.shape([_SEQUENCE])
        sizes = (1, capacity, self._chunk, _PAGE_SIZE, 0)  # One sequence, no sliding window.
        self._cache = self._vm["create_tir_paged_kv_cache"](*(device.shape([s]) for s in sizes))
        self._weights: Any = None
        self._outputs: Any = None

    def attach(self, weights: Any) -> None:
        """Use what `device.load_weights` gave for `parameter_names`. Runners may share it."""
        self._weights = weights

    def prefill(self, tokens: Sequence[int]) -> None:
        self._clear(self._cache)
        self._add(self._cache, _SEQUENCE)
        for start in range(0, len(tokens), self._chunk):
            self._forward("prefill", tokens[start : start + self._chunk])

    def decode(self, token: int) -> None:
        self._forward("decode", [token])

    def logits(self) -> np.ndarray:
        """The scores of the token that follows the sequence so far."""
        return self._item(self._outputs, 0).numpy().reshape(-1)

    def _forward(self, step: str, tokens: Sequence[int]) -> None:
        device = self._device
        rows = self._steps("embed")(device.tensor(np.array(tokens, np.int32)), self._weights)
        embedded = self._reshape(rows, device.shape([1, *rows.shape]))
        self._begin(self._cache, self._sequences, device.shape([len(tokens)]))
        self._outputs = self._steps(step)(embedded, self._cache, self._weights)
        self._end(self._cache)


def open_runners(
    device: Device, libraries: dict[str, Path], weights: Path, capacity: int
) -> dict[str, ModelRunner]:
    """A runner for each library of one model. They share one copy of the weights."""
    runners = {side: ModelRunner(device, path, capacity) for side, path in libraries.items()}
    loaded = device.load_weights(weights, next(iter(runners.values())).parameter_names)
    for runner in runners.values():
        runner.attach(loaded)
    return runners
