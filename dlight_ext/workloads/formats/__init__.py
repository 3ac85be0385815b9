"""Weight formats by name. Each is a tensor expression, a packer and a float64 reference."""

from dlight_ext.errors import InputError
from dlight_ext.workloads import DEFAULT_QUANTIZATION, STORED, format_names
from dlight_ext.workloads.formats.awq import AwqQuantization
from dlight_ext.workloads.formats.base import Quantization, StoredTensor, Unquantized
from dlight_ext.workloads.formats.executorch import ExecuTorchAffine, ExecuTorchInt6
from dlight_ext.workloads.formats.gguf import GgufQ4, GgufQ4K, GgufQ8
from dlight_ext.workloads.formats.gptq import GptqQuantization, SortedGptq
from dlight_ext.workloads.formats.grouped import GroupQuantization
from dlight_ext.workloads.formats.planar import PlanarQuantization
from dlight_ext.workloads.formats.tables import Mxfp4, Nf4, Nvfp4

__all__ = [
    "QUANTIZATIONS",
    "AwqQuantization",
    "GptqQuantization",
    "GroupQuantization",
    "PlanarQuantization",
    "Quantization",
    "StoredTensor",
    "Unquantized",
    "get_quantization",
]

_DTYPES = {"f16": "float16", "bf16": "bfloat16", "f32": "float32"}
# 3 and 4 bits are MLC-LLM's. Widths that do not divide a word get groups of four words.
_GROUP_SIZES = {2: 32, 3: 40, 4: 32, 5: 24, 6: 20, 8: 32}


def _named_formats() -> list[Quantization]:
    formats: list[Quantization] = [AwqQuantization("q4f16_autoawq", "float16", "NK")]
    for short, dtype in _DTYPES.items():
        formats.append(Unquantized(f"q0{short}", dtype, "NK"))
        for bits, group_size in _GROUP_SIZES.items():
            formats.append(GroupQuantization(f"q{bits}{short}_0", dtype, "KN", bits, group_size))
            formats.append(GroupQuantization(f"q{bits}{short}_1", dtype, "NK", bits, group_size))
        for bits in (4, 8):
            formats.append(GroupQuantization(f"q{bits}{short}_channel", dtype, "NK", bits, None))
        for bits in (5, 6):
            formats.append(PlanarQuantization(f"q{bits}{short}_planar", dtype, "NK", bits))
        for bits in (4, 5):
            formats.append(ExecuTorchAffine(f"q{bits}{short}_executorch", dtype, "NK", bits))
        formats.append(ExecuTorchInt6(f"q6{short}_executorch", dtype, "NK"))
        formats += [
            GptqQuantization(f"q4{short}_gptq", dtype, "KN", act_order=False),
            GptqQuantization(f"q4{short}_gptq_actorder", dtype, "KN", act_order=True),
            SortedGptq(f"q4{short}_gptq_sorted", dtype, "KN"),
            Mxfp4(f"q4{short}_mxfp4", dtype, "NK"),
            Nvfp4(f"q4{short}_nvfp4", dtype, "NK"),
            Nf4(f"q4{short}_nf4", dtype, "NK"),
            GgufQ4(f"q4{short}_gguf", dtype, "NK"),
            GgufQ8(f"q8{short}_gguf", dtype, "NK"),
            GgufQ4K(f"q4{short}_gguf_k", dtype, "NK"),
        ]
    return formats


QUANTIZATIONS = {quantization.name: quantization for quantization in _named_formats()}


def get_quantization(name: str | None) -> Quantization:
    """Look a format up by its MLC-LLM style name, in any case. None means the default."""
    try:
        return QUANTIZATIONS[DEFAULT_QUANTIZATION if name is None else name.strip().lower()]
    except KeyError:
        if str(name).strip().lower() == STORED:
            raise InputError(f"{STORED} needs a quantized checkpoint, and a GPU") from None
        raise InputError(f"unknown quantization {name!r}: use {format_names.OURS}") from None
