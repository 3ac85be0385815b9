import numpy as np
import pytest
from tvm import te, topi

import dlight_ext
from dlight_ext.errors import InputError
from dlight_ext.pipeline.decisions import recorded_decisions
from tests.harness import assert_close, linear

WORKLOAD = linear("q4f16_1", 36, 64)


def arrays():
    return WORKLOAD.arrays(np.random.default_rng(0), 19)


def test_outputs_are_filled_in_place_whatever_their_strides():
    *inputs, _ = arrays()
    inputs[2] = np.asfortranarray(inputs[2])
    output = np.full((1, 19, 72), np.nan, np.float16)[:, :, ::2]
    with recorded_decisions() as decisions:
        dlight_ext.run(WORKLOAD.prim_func(), "adreno", *inputs, output)
    assert decisions[0].rule == "AdrenoMatmul"
    assert_close(output, WORKLOAD.reference([*inputs, output]), 4e-3)


def test_stock_schedules_what_we_decline():
    x = te.placeholder((5, 7), "float32")
    data, output = np.random.default_rng(0).random((5, 7), "f"), np.full((5, 7), np.nan, "f")
    dlight_ext.run(te.create_prim_func([x, topi.exp(x)]), "adreno", data, output)
    assert_close(output, np.exp(data.astype(np.float64)), 1e-6)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda given: given[:3], "takes 4 arrays"),
        (lambda given: [*given[:3], given[3].tolist()], "must be a NumPy array"),
        (lambda given: [*given[:3], given[3].astype("f")], "must be float16, not float32"),
        (lambda given: [*given[:3], given[3][:, 1:]], r"must have shape \(1, 19, 36\)"),
        (lambda given: [*given[:3], np.broadcast_to(given[3], (1, 19, 36))], "read-only"),
    ],
)
def test_bad_arguments_are_named(change, cause):
    with pytest.raises(InputError, match=cause):
        dlight_ext.run(WORKLOAD.prim_func(), "adreno", *change(arrays()))
