import numpy as np
import pytest
from tvm.script import tirx as T

from dlight_ext.errors import DeviceError
from dlight_ext.mlc.adaptations.opencl import keep_declarations_out_of_stores
from tests.mlc.running import run


@T.prim_func(s_tir=True)
def transpose(x: T.Buffer((6, 4), "float32"), n: T.int32, y: T.Buffer((6, 4), "float32")):
    T.func_attr({"tirx.is_scheduled": 1})
    for i in T.thread_binding(6, thread="threadIdx.x"):
        for j in T.vectorized(4):
            y[i % n * 2 + i // n, j] = x[i, j]


def test_a_vector_is_stored_at_an_index_that_divides_by_an_unknown():
    x = np.arange(24, dtype=np.float32).reshape(6, 4)
    with pytest.raises(DeviceError, match="does not build"):
        run(transpose, x, 3, x * np.nan)
    keep_declarations_out_of_stores()
    _, y = run(transpose, x, 3, x * np.nan)
    np.testing.assert_array_equal(y.reshape(3, 2, 4), x.reshape(2, 3, 4).swapaxes(0, 1))
