"""The repaired kernels give right answers. They are built for the CPU, in a worker."""

import numpy as np

from dlight_ext.pipeline.mlc_compat.worker import Worker
from tests.mlc_llm_support import needs_mlc_llm

HEAD, SHORT_WINDOW, LONG_WINDOW, THETA = 8, 4, 64, 100.0


def rotated_queries(qkv, factors):
    import tvm
    from tvm.relax.frontend.nn.llm import kv_cache

    scaling = {
        "rope_type": "longrope",
        "max_position_embeddings": LONG_WINDOW,
        "original_max_position_embeddings": SHORT_WINDOW,
    }
    func = kv_cache.llama_rope_with_position_map(THETA, 1.0, HEAD, 1, 1, "float32", scaling)
    outputs = [np.full((len(qkv), 1, HEAD), np.nan, np.float32)] * 3
    arrays = [qkv, np.arange(len(qkv), dtype=np.int32), *outputs, factors]
    tensors = [tvm.runtime.tensor(array) for array in arrays]
    tvm.compile(func.with_attr("global_symbol", "main"), "llvm")["main"](*tensors)
    return tensors[2].numpy()[:, 0]


@needs_mlc_llm
def test_longrope_reads_the_long_factors_or_the_short():
    rng = np.random.default_rng(0)
    factors = rng.uniform(1, 4, HEAD).astype(np.float32)
    gain = np.sqrt(1 + np.log(LONG_WINDOW / SHORT_WINDOW) / np.log(SHORT_WINDOW))
    with Worker() as worker:
        for length, used in zip((7, 3), np.split(factors, 2), strict=True):
            qkv = rng.standard_normal((length, 3, HEAD), np.float32)
            angles = np.outer(np.arange(length), THETA ** -(np.arange(0, HEAD, 2) / HEAD) / used)
            first, second = np.split(qkv[:, 0].astype(np.float64), 2, axis=1)
            turned = (first + 1j * second) * gain * np.exp(1j * angles)
            found = worker.call(rotated_queries, qkv, factors)
            np.testing.assert_allclose(found, np.hstack([turned.real, turned.imag]), atol=1e-5)
