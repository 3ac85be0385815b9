"""The backends for Qualcomm's Adreno GPUs and Arm's Malis."""

from dlight_ext import targets
from dlight_ext.gpu.adreno import opencl
from dlight_ext.gpu.adreno.unrolling import with_short_source
from dlight_ext.patterns import Linear, Refusal
from dlight_ext.rules import stock_faults
from dlight_ext.rules.adreno_matmul import (
    AdrenoPlan,
    ByteTiles,
    ImageTiles,
    NibbleTiles,
    SharedTiles,
    ShortQueries,
)
from dlight_ext.rules.attention import RegisterAttention
from dlight_ext.rules.backend import Backend, Request
from dlight_ext.rules.grouped import EqualGroups, ExpertTiles
from dlight_ext.rules.index_select import Scatters, VectorGathers
from dlight_ext.rules.kv_cache import VectorAppends, VectorRope
from dlight_ext.tir import Target, tirx


class Adreno(Backend):
    instructions = opencl
    expert_rows = (2, 8, 16, 32, 64)
    indexes_in_32_bits = True
    flushes_subnormals = True

    def __init__(self) -> None:
        self.families = [Scatters, VectorGathers, ShortQueries, ByteTiles, NibbleTiles]
        self.families += [SharedTiles, ImageTiles, RegisterAttention, EqualGroups, ExpertTiles]
        self.families += [VectorRope, VectorAppends]

    def finished(self, kernels: tirx.Stmt) -> tirx.Stmt:
        return with_short_source(kernels)

    def plan_linear(self, request: Request, linear: Linear) -> AdrenoPlan:
        return AdrenoPlan(request, linear)

    def has_few_registers(self, target: Target) -> bool:
        return not targets.names_its_chip(target)

    def has_bfloat16(self, target: Target) -> bool:
        return False

    def check_atomics(self, dtype: str, target: Target) -> None:
        if dtype == "bfloat16":
            raise Refusal("OpenCL has no bfloat16")

    def stock_fault(self, func: tirx.PrimFunc) -> str | None:
        return stock_faults.in_opencl(func)


class Mali(Adreno):
    """Adreno's OpenCL families, in a thread's 64 registers."""

    def has_few_registers(self, target: Target) -> bool:
        return True
