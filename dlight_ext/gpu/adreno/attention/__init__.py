"""Attention on phones, and in float32 on CUDA too. Every product and sum is in float32."""

from dlight_ext.gpu.adreno.attention.config import Config, default_config, variations
from dlight_ext.gpu.adreno.attention.kernels import attention_kernels, attention_scratch

__all__ = ["Config", "attention_kernels", "attention_scratch", "default_config", "variations"]
