"""What MLC-LLM's Python needs to run on the TVM wheel, and the models that need it.

`mlc/adapt.py` applies these. It also does without MLC-LLM's C++ library, and `mlc/jit.py` gives the
JIT's process the same adaptations.

checkpoints     Safetensors without torch.
cuda            Machine code in the library, without NVIDIA's driver.
devices         The local GPU, our names for `--device`, and `--system-lib-prefix` on any Android.
gemma3          Its window, and a RoPE for each kind of layer.
graphs          No CUDA graph before a `match_cast` (Phi-3.5-vision's `image_embed`).
ir_names        Names that TVM 0.27 moved, and a `--system-lib-prefix` under 8 bytes.
libraries       FlashInfer, cuBLAS, hipBLAS and CUTLASS are off where they are absent.
memory_estimate Attention's scratch is counted.
messages        Old configs, formats that a model lacks, quantized checkpoints, q4f16_ft, and block
                scales with the rules off.
model_folders   A folder is read as our other commands read it.
next_step       A compile's log ends with the command that measures the gain.
opencl          No declaration inside a vector store (RWKV-6, the vision models).
outputs         A failed conversion leaves no files.
scripts         `x = value` binds a name (RWKV, Qwen3.5, the vision models), and regions under an
                `if` are inferred (LLaVA).
shipping        Repairs of TVM, and libraries for older runtimes, with the rules off too.
signatures      Scalars before outputs, scratch without `buffer_map`, and scalar arguments that are
                expressions (LLaVA, Phi-3.5-vision).
stock_kernels   LongRoPE (Phi-3), the cumsum's indices (Mixtral), and filling with an infinity and
                batched matmuls on Adreno (Llama 4).
stored          `--quantization stored`, which keeps a checkpoint's own codes.
tokenizer       The tokenizer's settings, read in Python.
toolkit         An nvcc that is too old for float8 tensor cores.
wider_codes     5, 6 and 8 bits.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from dlight_ext.pipeline.patches import Function, Patches

PATCHES = Patches()


def replaces(owner: Any, name: str) -> Callable[[Function], None]:
    """Put the decorated function in place of `owner.name`, which it gets as a first argument."""
    return lambda function: PATCHES.wrap(owner, name, lambda original: partial(function, original))
