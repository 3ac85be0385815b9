"""The schedule rules, and the table of backends that offer them."""

from dlight_ext.rules.backends import BACKENDS
from dlight_ext.rules.catalog import (
    AdrenoMatmul,
    BatchedMatmul,
    CudaMatmul,
    ExpertMatmul,
    FlashAttention,
    Gather,
    KvAppend,
    KvRope,
    MaliMatmul,
    ScatterAdd,
)
from dlight_ext.rules.family import Code, Family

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
    "KvAppend",
    "KvRope",
    "MaliMatmul",
    "ScatterAdd",
]
