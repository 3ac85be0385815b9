"""TVM sizes the tiles of its attention prefills without regard to the target's shared memory.

For some head sizes the kernel then cannot launch, or the generator raises. That also hits tree
attention, MLA and float32, which we leave to stock. TVM does fit the tiles for Metal, so we ask it
for those.
"""

from contextlib import suppress
from typing import Any

from tvm.relax.frontend.nn.llm import _kernel_common

from dlight_ext.pipeline.patches import Function
from dlight_ext.rules.launching import static_shared_bytes
from dlight_ext.tir import Target

_USUAL_HEAD = 128


def fitted_config(
    choose: Function, kv_heads: int, heads: int, size: int, dtype: str, target: Target, **sizes: Any
) -> tuple[int, ...]:
    """What TVM's `_get_prefill_kernel_config` gives, if that fits."""
    room = static_shared_bytes(target)
    with suppress(ValueError):
        *_, rows, _, keys = config = choose(kv_heads, heads, size, dtype, target, **sizes)
        if (
            _kernel_common._get_prefill_shared_memory_usage(rows, keys, size, dtype, **sizes)
            <= room
        ):
            return tuple(config)
    blocks, *_ = choose(kv_heads, heads, _USUAL_HEAD, dtype, target)
    metal = Target({"kind": "metal", "max_shared_memory_per_block": room})
    _, *tiles = choose(kv_heads, heads, size, dtype, metal, **sizes)
    return blocks, *tiles
