"""The schedule rules."""

from dlight_ext.rules.adreno_matmul import AdrenoMatmul

__all__ = ["AdrenoMatmul"]
