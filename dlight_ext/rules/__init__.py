"""The schedule rules."""

from dlight_ext.rules.adreno_matmul import AdrenoMatmul
from dlight_ext.rules.cuda_matmul import CudaMatmul

__all__ = ["AdrenoMatmul", "CudaMatmul"]
