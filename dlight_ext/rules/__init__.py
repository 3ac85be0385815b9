"""The schedule rules."""

from dlight_ext.rules.adreno_matmul import AdrenoMatmul
from dlight_ext.rules.cuda_matmul import CudaMatmul
from dlight_ext.rules.index_select import Gather, ScatterAdd

__all__ = ["AdrenoMatmul", "CudaMatmul", "Gather", "ScatterAdd"]
