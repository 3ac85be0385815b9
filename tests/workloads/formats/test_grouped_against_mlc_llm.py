"""The built-in quantizer against the function that MLC-LLM's `convert_weight` calls."""

import numpy as np
import pytest

from dlight_ext.mlc.worker import Worker
from dlight_ext.workloads.formats import get_quantization
from tests.mlc_llm_support import needs_mlc_llm

pytestmark = needs_mlc_llm

FORMATS = ["q4f16_0", "q4f16_1", "q3f16_0", "q3f16_1", "q4bf16_0", "q4bf16_1", "q4f32_1"]


@pytest.fixture(scope="module")
def worker():
    with Worker() as worker:
        yield worker


def converted(name, weight):
    import tvm
    from mlc_llm.quantization import QUANTIZATION

    quantization = QUANTIZATION[name]
    transpose = quantization.linear_weight_layout == "KN"
    parts = quantization.quantize_weight(tvm.runtime.tensor(weight), output_transpose=transpose)
    return [part.numpy() for part in parts]


def awkward_rows(quantization, k):
    rng = np.random.default_rng(0)
    zero, group = quantization.zero, quantization.group_size
    normal = rng.standard_normal((400, k))
    # With a largest magnitude of `zero` the scale is 1, so these lie halfway between two codes.
    ties = rng.integers(-zero, zero, (8, k)) + 0.5
    ties[:, ::group] = zero
    near_ties = ties * rng.uniform(0.9, 1.1, (8, 1)) + normal[:8] * 2e-3
    some_groups_zero = normal[:8] * (np.arange(k) // group % 2)
    magnitudes = 10.0 ** np.arange(-9, 5)[:, None]  # From scales that round to 0, to near overflow.
    rows = [normal, ties, near_ties, some_groups_zero, normal[:14] * magnitudes]
    rows += [normal[:4] * 1e-38, normal[:4] * 1e-40, normal[:4] * 1e-45]
    rows += [np.full((1, k), value) for value in (0.0, -0.0, 1.0, -1.0, 65504.0, 6e-8)]
    return np.concatenate(rows).astype(quantization.dtype)


@pytest.mark.parametrize("k", [160, 171], ids=["whole groups", "ragged"])
@pytest.mark.parametrize("name", FORMATS)
def test_every_bit_is_the_same(worker, name, k):
    quantization = get_quantization(name)
    weight = awkward_rows(quantization, k)
    theirs = worker.call(converted, name, weight)
    for ours, expected in zip(quantization.quantize(weight), theirs, strict=True):
        assert ours.dtype == expected.dtype
        bits = f"uint{8 * ours.itemsize}"
        np.testing.assert_array_equal(ours.view(bits), expected.view(bits), strict=True)
