"""Compile an ONNX file, or a program that `torch.export.save` wrote. Save the library, and run it.

python compile_imported.py model_q4.onnx adreno --inputs inputs.npz
python compile_imported.py model.pt2 cuda:sm_90

It runs on this machine's GPU, or on a stand-in, and the library is for this machine's processor.
"""

import argparse
from pathlib import Path

import numpy as np
from tvm import relax

import dlight_ext
from dlight_ext.devices import open_device
from dlight_ext.pipeline.decisions import recorded_decisions
from dlight_ext.targets import parse_target

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("model", type=Path)
parser.add_argument("target", type=parse_target)
parser.add_argument(
    "--inputs", type=np.load, help="an .npz of the inputs, in order (default: ones)"
)
parser.add_argument("--library", type=Path, help="where to save it (default: MODEL.so)")
args = parser.parse_args()
library = args.library or args.model.with_name(f"{args.model.name}.so")

if args.model.suffix.lower() == ".onnx":
    import onnx

    mod = dlight_ext.from_onnx(onnx.load(args.model))
else:
    import torch
    from tvm.relax.frontend.torch import from_exported_program

    mod = from_exported_program(torch.export.load(args.model))


def ones(tensor):
    """A symbolic size is 8."""
    shape = [getattr(size, "value", 8) for size in tensor.ty.shape]
    return np.ones(shape, str(tensor.ty.dtype.dtype))


inputs = list(args.inputs.values() if args.inputs else map(ones, mod["main"].params))

with args.target, recorded_decisions() as decisions:
    mod = relax.get_default_pipeline(args.target)(mod)
for decision in decisions:
    if decision.rule:
        print(f"{decision.rule}: {decision.shape}, {decision.format}")

with open_device(args.target) as device, device.explained_errors():
    device.export(mod, args.target, library)
    main = relax.VirtualMachine(device.load(library), device.tvm_device)["main"]
    result = main(*map(device.tensor, inputs))
    outputs = [it.numpy() for it in ([result] if hasattr(result, "numpy") else result)]

saved = library.with_suffix(".outputs.npz")
np.savez(saved, *outputs)
print(f"Saved {library}, and in {saved} its outputs on {device.name}")
