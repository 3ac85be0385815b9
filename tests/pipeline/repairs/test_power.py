import numpy as np
import pytest
from tvm import te, tirx, topi

from tests.devices.cuda_kernels import TARGET, needs_emulator
from tests.harness import Kernel, assert_close

BASES = [-np.inf, -3, -1, -0.5, -0.0, 0, 0.5, 1, 2.5, np.inf, np.nan]
EXPONENTS = [-np.inf, -3, -2, -0.5, 0, 1, 2, 2.5, 3, 4, 5, 6, np.inf, np.nan]


@pytest.mark.parametrize(("dtype", "tolerance"), [("float32", 1e-5), ("float16", 1e-3)])
def test_every_power_is_c_s(dtype, tolerance):
    x, y = (it.astype(dtype) for it in np.meshgrid(BASES, EXPONENTS))
    base, exponent = (te.placeholder(x.shape, dtype) for _ in "xy")
    func = te.create_prim_func([base, exponent, topi.power(base, exponent)])
    found, stock = (
        Kernel(func, TARGET, None, enabled=enabled).run([x, y, np.full_like(x, 7)])[-1]
        for enabled in (True, False)
    )
    with np.errstate(all="ignore"):
        np.testing.assert_allclose(found, x.astype("f8") ** y, rtol=tolerance)
    assert np.isnan(stock[(x == -3) & (y == 5)]).all()


@needs_emulator
@pytest.mark.parametrize(("arch", "rule"), [("cuda:sm_80", "CudaMatmul"), ("cuda:sm_75", None)])
def test_in_an_epilogue_of_ours_and_in_stock_s_vectors(arch, rule):
    x, w = te.placeholder((40, 32), "float32"), te.placeholder((32, 64), "float32")
    func = te.create_prim_func([x, w, topi.power(topi.matmul(x, w), tirx.const(5, "float32"))])
    a, b = (np.random.default_rng(0).standard_normal(it, "f4") for it in ((40, 32), (32, 64)))
    found = Kernel(func, arch, rule).run([a, b, np.full((40, 64), np.nan, "f4")])[-1]
    assert_close(found, (a.astype("f8") @ b) ** 5, 1e-5)
