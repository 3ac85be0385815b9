"""The backend for NVIDIA's GPUs."""

from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.cuda.chips import arch_of
from dlight_ext.patterns import Linear, Refusal
from dlight_ext.rules import stock_faults
from dlight_ext.rules.attention import Float32Attention, TensorCoreAttention
from dlight_ext.rules.backend import Backend, Request
from dlight_ext.rules.cuda_hopper import WgmmaGemms
from dlight_ext.rules.cuda_matmul import CudaPlan, Gemms, ShortQueries, StockMatmul
from dlight_ext.rules.grouped import EqualGroups, ExpertTiles
from dlight_ext.rules.index_select import Scatters, VectorGathers
from dlight_ext.rules.kv_cache import VectorAppends, VectorRope
from dlight_ext.tir import Target, tirx

_BF16_SINCE, _FLOAT8_SINCE = 80, 89
_ATOMICS_SINCE = {"float16": 70, "bfloat16": _BF16_SINCE, "float32": 0}


class Cuda(Backend):
    instructions = ptx
    expert_rows = (4, 16, 32, 64, 128)

    def __init__(self) -> None:
        self.families = [
            Scatters,
            VectorGathers,
            ShortQueries,
            Gemms,
            WgmmaGemms,
            StockMatmul,
            TensorCoreAttention,
            Float32Attention,
            EqualGroups,
            ExpertTiles,
            VectorRope,
            VectorAppends,
        ]

    def plan_linear(self, request: Request, linear: Linear) -> CudaPlan:
        return CudaPlan(request, linear)

    def has_float8(self, target: Target) -> bool:
        return arch_of(target) >= _FLOAT8_SINCE

    def has_bfloat16(self, target: Target) -> bool:
        return arch_of(target) >= _BF16_SINCE

    def check_atomics(self, dtype: str, target: Target) -> None:
        if arch_of(target) < _ATOMICS_SINCE[dtype]:
            raise Refusal(f"{dtype} atomics need sm_{_ATOMICS_SINCE[dtype]}: set the target's arch")

    def stock_fault(self, func: tirx.PrimFunc) -> str | None:
        return stock_faults.in_cuda(func)
