"""Train two embedding tables for a few steps: python train_embedding.py [adreno|cuda]

A user's and an item's vectors are gathered in one launch, and their product is fitted to a rating.
"""

import sys

import numpy as np
from tvm import relax

from dlight_ext.devices import open_device
from dlight_ext.ops import group_index_select
from dlight_ext.targets import parse_target

HEIGHTS, WIDTH, BATCH, STEPS, RATE = (50, 30), 16, 256, 12, 0.02

tables = [relax.Var("table", relax.TensorType([rows, WIDTH], "float32")) for rows in HEIGHTS]
indices = [relax.Var("indices", relax.TensorType([BATCH], "int32")) for _ in HEIGHTS]
ratings = relax.Var("ratings", relax.TensorType([BATCH], "float32"))
builder = relax.BlockBuilder()
with builder.function("loss", [*tables, *indices, ratings]):
    with builder.dataflow():
        rows = builder.emit(group_index_select(tables, indices))
        error = builder.emit(relax.op.sum(rows[0] * rows[1], axis=1) - ratings)
        loss = builder.emit_output(relax.op.sum(error * error))
    builder.emit_func_output(loss)
mod = relax.transform.Gradient("loss", require_grads=tables)(builder.get())

# A real GPU if there is one, and otherwise its stand-in.
target = parse_target(sys.argv[1] if len(sys.argv) > 1 else "adreno")
with target:
    mod = relax.get_default_pipeline(target)(mod)
device = open_device(target)
step = relax.VirtualMachine(device.compile(mod, target), device.tvm_device)["loss_adjoint"]

rng = np.random.default_rng(0)
weights = [rng.normal(0, 0.3, (height, WIDTH)).astype("float32") for height in HEIGHTS]
batch = [rng.integers(0, height, BATCH, np.int32) for height in HEIGHTS]
batch.append(rng.standard_normal(BATCH, np.float32))
for number in range(STEPS):
    value, gradients = step(*map(device.tensor, [*weights, *batch]))
    weights = [w - RATE * gradient.numpy() for w, gradient in zip(weights, gradients, strict=True)]
    print(f"step {number}: loss {value.numpy() / BATCH:.4f}")
