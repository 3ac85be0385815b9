import numpy as np
from tvm.relax.backend.gpu_generic import gpu_2d_continuous_cumsum

from dlight_ext.pipeline.repairs import cumsum
from tests.harness import Kernel


def test_the_cumulative_sum_is_right_where_threads_run_one_by_one():
    stock = gpu_2d_continuous_cumsum(index_bits=32)
    values = np.random.default_rng(0).integers(0, 3, (1, 700), np.int32)
    for func, is_right in (
        (stock, False),
        (cumsum.repair("gpu_2d_continuous_cumsum", stock), True),
    ):
        _, found = Kernel(func, "adreno", None, as_mlc=True).run([values, np.zeros_like(values)])
        assert np.array_equal(found, values.cumsum(axis=1)) == is_right
