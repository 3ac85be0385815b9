"""How evenly the CUDA GEMM loads the SMs, beside stock: python sm_utilization.py [plot.png].

Utilization is the mean number of k-tiles per SM over the largest, with one more for starting
and storing each tile. It needs no GPU.
"""

import math
import sys

import matplotlib.pyplot as plt
import numpy as np

from dlight_ext import Options
from dlight_ext.gpu.cuda import stream_k
from dlight_ext.gpu.cuda.gemm import Gemm
from dlight_ext.rules.catalog import plan_for
from dlight_ext.targets import parse_target
from dlight_ext.workloads.formats import get_quantization
from dlight_ext.workloads.linear import LinearWorkload

# (N, K) of the QKV, output, gate-and-up and down projections, and of the lm_head.
MODELS = {
    "Llama-2-7B": [(12288, 4096), (4096, 4096), (22016, 4096), (4096, 11008), (32000, 4096)],
    "Llama-3-8B": [(6144, 4096), (4096, 4096), (28672, 4096), (4096, 14336), (128256, 4096)],
    "Gemma-2B": [(2560, 2048), (2048, 2048), (32768, 2048), (2048, 16384), (256000, 2048)],
    "Qwen2-0.5B": [(1152, 896), (896, 896), (9728, 896), (896, 4864), (151936, 896)],
}
ROWS = range(17, 513)
STOCK_TILE = 128


def ours(n, k, sms):
    """For each row count."""
    func = LinearWorkload(get_quantization("q4f16_1"), n, k).prim_func()
    plan = plan_for(func, parse_target("cuda"), Options(sm_count=sms))
    routes, k_tiles = plan.default_routes(), plan.layout.k_tiles
    for m in ROWS:
        config = next(route for route in routes if m <= (route.max_rows or m)).config
        scheduler = Gemm(plan.layout, config, plan.activations, m).scheduler
        tiles = math.ceil(m / config.tile_m) * math.ceil(n / scheduler.tile_n)
        streams = stream_k.block_count("auto", tiles, k_tiles, sms, scheduler.costs) == sms
        shares = tiles * (k_tiles + 1) / sms if streams else tiles / sms
        yield shares / math.ceil(shares)


def stock(n, sms):
    waves = np.ceil(np.array(ROWS) / STOCK_TILE) * math.ceil(n / STOCK_TILE) / sms
    return waves / np.ceil(waves)


figure, panels = plt.subplots(2, 4, figsize=(13, 5.5), sharex=True, sharey=True, layout="tight")
for row, sms in zip(panels, (108, 132), strict=True):
    for panel, (model, shapes) in zip(row, MODELS.items(), strict=True):
        busy = np.array([list(ours(n, k, sms)) for n, k in shapes])
        theirs = np.array([stock(n, sms) for n, _ in shapes])
        print(f"{model}, {sms} SMs: stock's mean {theirs.mean():.0%}, ours {busy.mean():.0%}")
        for name, values in (("dlight_ext", busy), ("stock", theirs)):
            panel.plot(ROWS, 100 * values.mean(axis=0), label=name)
            panel.fill_between(ROWS, 100 * values.min(axis=0), 100 * values.max(axis=0), alpha=0.2)
        panel.set(title=f"{model}, {sms} SMs", ylim=(0, 102))
panels[0, 0].legend(loc="lower right")
figure.supxlabel("rows")
figure.supylabel("SM utilization, %: mean and range of 5 linears")
if len(sys.argv) > 1:
    figure.savefig(sys.argv[1], dpi=80)
