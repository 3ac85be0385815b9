"""Splits a 4-bit linear's output features over all devices. Without a TPU, those are CPUs."""

import jax
import numpy as np
from jax.sharding import PartitionSpec as P

from dlight_ext.tpu import to_jax
from dlight_ext.tpu.timing import find_tpu
from dlight_ext.workloads.formats import get_quantization
from dlight_ext.workloads.linear import LinearWorkload

jax.config.update("jax_num_cpu_devices", 2)
find_tpu()
mesh = jax.make_mesh((jax.device_count(),), ("features",))

# N is symbolic, so the same function serves a shard of any width.
layer = LinearWorkload(get_quantization("q4f16_1"), 128 * mesh.size, 256, ("m",), symbolic_n=True)
specs = (P("features"), P("features"), P())
sharded = jax.shard_map(
    to_jax(layer.prim_func()),
    mesh=mesh,
    in_specs=specs,
    out_specs=P(None, "features"),
    check_vma=False,
)

arrays = layer.arrays(np.random.default_rng(0), m=8)
inputs = jax.device_put(arrays[:-1], [jax.NamedSharding(mesh, spec) for spec in specs])
y = jax.jit(sharded)(*inputs)
np.testing.assert_allclose(np.asarray(y), layer.reference(arrays), atol=0.04)
print(f"{len(y.addressable_shards)} shards of {y.addressable_shards[0].data.shape} match NumPy")
