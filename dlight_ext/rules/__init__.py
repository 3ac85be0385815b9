"""The schedule rules, and the table of backends that offer them."""

from dlight_ext.rules.adreno import Adreno
from dlight_ext.rules.adreno_matmul import AdrenoMatmul
from dlight_ext.rules.attention import FlashAttention
from dlight_ext.rules.backend import BACKENDS
from dlight_ext.rules.cuda import Cuda
from dlight_ext.rules.cuda_matmul import CudaMatmul
from dlight_ext.rules.family import Code, Family
from dlight_ext.rules.grouped import BatchedMatmul, ExpertMatmul
from dlight_ext.rules.index_select import Gather, ScatterAdd
from dlight_ext.rules.mali import Mali, MaliMatmul

__all__ = [
    "BACKENDS",
    "AdrenoMatmul",
    "BatchedMatmul",
    "Code",
    "CudaMatmul",
    "ExpertMatmul",
    "Family",
    "FlashAttention",
    "Gather",
    "MaliMatmul",
    "ScatterAdd",
]

BACKENDS.update(adreno=Adreno(), mali=Mali(), cuda=Cuda())
