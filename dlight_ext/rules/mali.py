"""The backend for Arm's Mali GPUs: Adreno's OpenCL families, in a thread's 64 registers."""

from dataclasses import replace

from dlight_ext.options import Options
from dlight_ext.patterns import Linear
from dlight_ext.rules.adreno import Adreno
from dlight_ext.rules.adreno_matmul import AdrenoMatmul, AdrenoPlan
from dlight_ext.tir import Target, tirx


class MaliMatmul(AdrenoMatmul):
    """Row-fused kernels up to 8 rows, and small register tiles above."""

    def plan(
        self, func: tirx.PrimFunc, linear: Linear, target: Target, options: Options
    ) -> AdrenoPlan:
        # With no dot product of signed by unsigned bytes, int8 takes thrice the instructions.
        return super().plan(func, linear, target, replace(options, activations="native"))


class Mali(Adreno):
    def __init__(self) -> None:
        super().__init__()
        self.rules = [MaliMatmul if rule is AdrenoMatmul else rule for rule in self.rules]

    def has_few_registers(self, target: Target) -> bool:
        return True
