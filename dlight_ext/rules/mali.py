"""The backend for Arm's Mali GPUs: Adreno's OpenCL families, in a thread's 64 registers."""

from dlight_ext.rules.adreno import Adreno
from dlight_ext.rules.adreno_matmul import AdrenoMatmul
from dlight_ext.tir import Target


class MaliMatmul(AdrenoMatmul):
    """Row-fused kernels up to 8 rows, and small register tiles above."""


class Mali(Adreno):
    def __init__(self) -> None:
        super().__init__()
        self.rules = [MaliMatmul if rule is AdrenoMatmul else rule for rule in self.rules]

    def has_few_registers(self, target: Target) -> bool:
        return True
