"""Prefill and decode attention on tensor cores, in the manner of FlashAttention-2."""

from dlight_ext.gpu.cuda.attention.config import AttentionConfig, default_config, variations
from dlight_ext.gpu.cuda.attention.kernel import attention_checks, attention_kernels
from dlight_ext.gpu.cuda.attention.splits import attention_scratch

__all__ = [
    "AttentionConfig",
    "attention_checks",
    "attention_kernels",
    "attention_scratch",
    "default_config",
    "variations",
]
