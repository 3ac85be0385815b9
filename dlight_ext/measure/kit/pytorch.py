"""PyTorch's fused attention, where this machine has PyTorch for CUDA."""

import importlib
from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any

from .gpu import Gpu, GpuError, Work
from .tensors import Tensor

PYTORCH = "pytorch_sdpa"
# Of the queries, the keys, the values and the output, among a ragged prefill's arguments.
_POSITIONS = (0, 2, 3, 7)


def find_pytorch() -> Any:
    try:
        torch = importlib.import_module("torch")
    except ImportError:
        return None
    return torch if torch.cuda.is_available() else None


def causal_attention(torch: Any, queries: Any, keys: Any, values: Any) -> Any:
    """All are [token, head, d]."""
    by_head = (it.transpose(0, 1)[None] for it in (queries, keys, values))
    attend = torch.nn.functional.scaled_dot_product_attention
    return attend(*by_head, is_causal=True, enable_gqa=True)[0].transpose(0, 1)


class Pytorch:
    def __init__(self, gpu: Gpu, torch: Any) -> None:
        self._torch, self._stream = torch, torch.cuda.ExternalStream(gpu.stream.value)

    def bind(self, arguments: Sequence[Any], is_checked: bool) -> Work:
        """PyTorch makes its own output. Only a call that is checked pays for copying it to ours."""
        *inputs, output = (self._view(arguments[position]) for position in _POSITIONS)

        def call() -> None:
            try:
                with self._torch.cuda.stream(self._stream):
                    result = causal_attention(self._torch, *inputs)
                    if is_checked:
                        output.copy_(result)
            except (RuntimeError, TypeError) as error:  # TypeError before PyTorch 2.5
                raise GpuError(str(error).partition("\n")[0]) from error

        return call

    def _view(self, tensor: Tensor) -> Any:
        # The interface has no bfloat16, so both types pass as 16-bit integers.
        memory = {"shape": tuple(tensor.shape), "data": (tensor.pointer.value, False)}
        exported = SimpleNamespace(
            __cuda_array_interface__=memory | {"typestr": "<i2", "version": 2}
        )
        return self._torch.as_tensor(exported, device="cuda").view(
            getattr(self._torch, tensor.dtype)
        )
