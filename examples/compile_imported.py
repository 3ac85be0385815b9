"""Compile an ONNX file, or a program that `torch.export.save` wrote, as it is.

python compile_imported.py model_quantized.onnx adreno
python compile_imported.py model.pt2 cuda:sm_90
"""

import sys

import tvm

import dlight_ext
from dlight_ext.targets import parse_target

path, target = sys.argv[1], parse_target(sys.argv[2])
if path.endswith(".onnx"):
    import onnx
    from tvm.relax.frontend.onnx import from_onnx

    mod = from_onnx(onnx.load(path))
else:
    import torch
    from tvm.relax.frontend.torch import from_exported_program

    mod = from_exported_program(torch.export.load(path))

for decision in dlight_ext.explain(mod, target):
    if decision.rule:
        print(f"{decision.rule}: {decision.shape}, {decision.format}")

executable = tvm.compile(mod, target)
