"""Runs one sequence through a model library, the built-in one or MLC-LLM's."""

import functools
import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, Protocol

_PAGE_SIZE = 16
_SEQUENCE = 0


class Runtime(Protocol):
    """TVM's runtime on a device, through its Python binding or its C interface."""

    def function(self, name: str) -> Any: ...

    def shape(self, sizes: Iterable[int]) -> Any: ...

    def sync(self) -> None: ...


def metadata_of(vm: Any) -> dict[str, Any]:
    return json.loads(vm["_metadata"]())


class Runner(ABC):
    """Make one, then `attach` weights. Each `prefill` starts a new sequence.

    Calls return as soon as the work is queued: `logits` or `sync` waits for it.
    """

    def __init__(self, runtime: Runtime, vm: Any, capacity: int) -> None:
        """`capacity` is the length of the longest sequence, in tokens."""
        self._shape, self.sync = runtime.shape, runtime.sync
        metadata = metadata_of(vm)
        self.parameter_names: list[str] = [param["name"] for param in metadata["params"]]
        self._chunk = min(metadata["prefill_chunk_size"], capacity)
        self._steps = functools.cache(vm.__getitem__)
        self._clear, self._add, self._begin, self._end = (
            runtime.function(f"vm.builtin.kv_state_{name}")
            for name in ("clear", "add_sequence", "begin_forward", "end_forward")
        )
        self._reshape = runtime.function("vm.builtin.reshape")
        self._item = runtime.function("ffi.ArrayGetItem")
        self._sequences = runtime.shape([_SEQUENCE])
        sizes = (1, capacity, self._chunk, _PAGE_SIZE, 0)  # One sequence, no sliding window.
        self._cache = vm["create_tir_paged_kv_cache"](*(runtime.shape([s]) for s in sizes))
        self._weights: Any = None
        self._outputs: Any = None

    def attach(self, weights: Any) -> None:
        """Use this array of the tensors in `parameter_names`. Runners may share it."""
        self._weights = weights

    def prefill(self, tokens: Sequence[int]) -> None:
        self._clear(self._cache)
        self._add(self._cache, _SEQUENCE)
        for start in range(0, len(tokens), self._chunk):
            self._forward("prefill", tokens[start : start + self._chunk])

    def decode(self, token: int) -> None:
        self._forward("decode", [token])

    def logits(self) -> Any:
        """The scores of the token that follows the sequence so far."""
        return self._read(self._item(self._outputs, 0))

    def _forward(self, step: str, tokens: Sequence[int]) -> None:
        rows = self._steps("embed")(self._upload(tokens), self._weights)
        embedded = self._reshape(rows, self._shape([1, *rows.shape]))
        self._begin(self._cache, self._sequences, self._shape([len(tokens)]))
        self._outputs = self._steps(step)(embedded, self._cache, self._weights)
        self._end(self._cache)

    @abstractmethod
    def _upload(self, tokens: Sequence[int]) -> Any:
        """An int32 tensor. This must wait for the work before it.

        On CUDA the KV cache rewrites its page tables from another stream, which does not wait for
        the last step's kernels to have read them.
        """

    @abstractmethod
    def _read(self, tensor: Any) -> Any:
        """Its elements, as a flat sequence."""
