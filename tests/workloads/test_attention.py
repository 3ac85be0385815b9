"""The attention reference says what TVM's own kernels compute."""

import numpy as np
import pytest

from dlight_ext.errors import InputError
from dlight_ext.workloads.attention import AttentionWorkload, Batch
from tests.attention import LLAMA3, AttentionKernel
from tests.devices.cuda_kernels import TARGET
from tests.harness import assert_close


@pytest.mark.parametrize("kind", ["paged prefill", "ragged prefill", "paged decode"])
def test_stock_agrees_on_every_row_that_sees_a_key(kind):
    workload = AttentionWorkload(kind, 4, 2, 16, slides=True, window=20, rope_scaling=LLAMA3)
    stock = AttentionKernel(workload, workload.prim_func(TARGET), TARGET)
    tokens = [1, 1, 1] if kind == "paged decode" else [25, 0, 7]
    for causal, rotates in ((True, True), (False, False)):
        batch = Batch(tokens, [40, 5, 4], causal, rotates, sinks=3, gap=21, rope_scale=0.5)
        arguments = workload.arguments(np.random.default_rng(0), batch)
        (output, lse), expected = stock.run(arguments), workload.reference(arguments)
        sees = expected[1] > -5e4
        assert_close(output[sees], expected[0][sees], 1e-3)
        np.testing.assert_allclose(lse[sees], expected[1][sees], atol=2e-3)
        assert (lse[~sees] < -4.99e4).all()


def test_useful_work_leaves_out_what_is_masked():
    workload = AttentionWorkload("ragged prefill", 4, 2, 16)
    assert workload.useful_macs(Batch([3, 1], [3, 5])) == (6 + 5) * 4 * 32


def test_heads_must_divide_among_kv_heads():
    with pytest.raises(InputError, match="multiple of"):
        AttentionWorkload("paged decode", 3, 2, 64).prim_func(TARGET)
