"""Tiles for Llama 3's linears: legal, within the budget, and accepted by the real compiler."""

import itertools

import pytest

from dlight_ext.options import Options
from dlight_ext.tpu.chips import CHIPS
from dlight_ext.tpu.compiler import Job, compile_ahead
from dlight_ext.tpu.planning import Problem, plan_tiles, vmem_bytes
from dlight_ext.tpu.settings import Settings
from tests.harness import linear
from tests.tpu.support import needs_libtpu

LLAMA_3 = [
    *((6144, 4096), (4096, 4096), (28672, 4096), (4096, 14336), (128256, 4096)),
    *((10240, 8192), (8192, 8192), (57344, 8192), (8192, 28672), (128256, 8192)),
]
# Bytes of an activation, bits of a weight, the group, and whether activations are quantized.
KINDS = {
    "q0bf16": (2, 16, None, False),
    "q0f32": (4, 32, None, False),
    "q4f16_1": (2, 4, 32, False),
    "q3f16_1": (2, 4, 40, False),
    "q8bf16_channel": (2, 8, None, True),
}


@pytest.mark.parametrize("chip", CHIPS.values(), ids=CHIPS)
def test_every_llama_3_linear_fits(chip):
    rows = {1, 7, *(size + more for size in range(32, 4096, 32) for more in (0, 1)), 4096}
    for m, (n, k), kind in itertools.product(rows, LLAMA_3, KINDS.values()):
        problem = Problem(m, n, k, *kind, epilogue_bytes=8)
        tiles = plan_tiles(problem, chip)
        assert vmem_bytes(problem, tiles) <= chip.vmem_limit, problem
        assert tiles.m % 16 == 0
        assert tiles.n % 128 == tiles.k % 128 == tiles.k % (problem.group or 1) == 0


@needs_libtpu
@pytest.mark.parametrize("chip", CHIPS.values(), ids=CHIPS)
def test_the_compiler_needs_no_more_than_the_estimate(chip):
    """For the formats that `auto` gives to a kernel, the plan that comes nearest to the limit."""
    jobs, estimates = [], []
    for name in ("q4f16_1", "q8bf16_channel"):
        problems = [
            Problem(m, n, k, *KINDS[name], epilogue_bytes=4)
            for m, (n, k) in itertools.product(range(32, 4097, 32), LLAMA_3)
        ]
        worst = max(problems, key=lambda it: vmem_bytes(it, plan_tiles(it, chip)))
        func = linear(name, worst.n, worst.k, ("m",), "residual").prim_func()
        settings = Settings(chip, options=Options(activations="int8"))
        jobs.append(Job(func, settings, {"m": worst.m}, prepared=[0, 1]))
        estimates.append(vmem_bytes(worst, plan_tiles(worst, chip)))
    for figures, estimate in zip(compile_ahead(jobs, count=False), estimates, strict=True):
        print(chip.name, figures, estimate)
        assert "error" not in figures, figures
        assert figures["vmem_bytes"] <= estimate
