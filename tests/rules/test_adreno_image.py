import numpy as np
import pytest

from dlight_ext.devices import opencl_images
from dlight_ext.gpu.adreno import batches
from tests.harness import Kernel, assert_close, compile_for, linear


def image_routes(func, rows):
    plan = compile_for(func, "adreno").plan
    names = plan.candidates(rows)
    return plan, [route for name, route in names.items() if name.endswith("from an image")]


@pytest.mark.parametrize(
    ("quantization", "leading", "as_mlc"), [("q4f16_1", "m", True), ("q3f16_0", 37, False)]
)
def test_activations_through_an_image(monkeypatch, quantization, leading, as_mlc):
    monkeypatch.setattr(batches, "_SCRATCH_BYTES", 32 * 2 * 440)  # several batches
    workload = linear(quantization, 70, 403, (leading,), "bias")
    plan, (route,) = image_routes(workload.prim_func(), 37)
    kernel = Kernel(plan.build([route]), "adreno", None, as_mlc=as_mlc)
    arrays = workload.arrays(np.random.default_rng(0), 37)
    x = arrays[workload.weight_arrays]
    x[0], x[1, 5] = abs(x[0]), 300
    for found, expected in zip(kernel.run(arrays)[-1], workload.reference(arrays), strict=True):
        assert_close(found, expected, 2.5e-3)
    assert not opencl_images._images


@pytest.mark.parametrize(("quantization", "rows"), [("q4f32_1", 64), ("q4f16_1", 8)])
def test_images_are_for_float16_tiles(quantization, rows):
    assert not image_routes(linear(quantization, 64, 64).prim_func(), rows)[1]
