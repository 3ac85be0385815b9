import numpy as np
from tvm import te, tirx

from dlight_ext.measure.check.trial import make_trial


def test_float8_that_is_stored_in_integers_is_finite():
    x, codes = te.placeholder((4, 256), "float16"), te.placeholder((8, 256), "uint8")
    k = te.reduce_axis((0, 256))

    def dot(m, n):
        return te.sum(x[m, k] * tirx.reinterpret("float8_e5m2", codes[n, k]).astype("float16"), k)

    (expected,) = make_trial(
        te.create_prim_func([x, codes, te.compute((4, 8), dot)]), 4
    ).expected.values()
    assert np.isfinite(expected).all() and expected.std() > 0.1
