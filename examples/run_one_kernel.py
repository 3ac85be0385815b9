"""Run one 4-bit linear layer on NumPy arrays: python run_one_kernel.py [adreno | cuda]."""

import sys

import numpy as np

import dlight_ext
from dlight_ext.workloads.formats import get_quantization
from dlight_ext.workloads.linear import LinearWorkload

target = sys.argv[1] if len(sys.argv) > 1 else "adreno"
layer = LinearWorkload(get_quantization("q4f16_1"), n=256, k=512)
arrays = layer.arrays(np.random.default_rng(0), m=12)  # weights, scales, activations, output

dlight_ext.run(layer.prim_func(), target, *arrays)

expected = layer.reference(arrays)
error = np.linalg.norm(arrays[-1] - expected) / np.linalg.norm(expected)
print(f"relative error against float64: {error:.1e}")
