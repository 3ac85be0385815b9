import numpy as np
import pytest
from tvm import relax, tirx

import dlight_ext
from dlight_ext.devices import open_device
from dlight_ext.errors import InputError
from dlight_ext.pipeline.decisions import recorded_decisions
from dlight_ext.targets import parse_target
from tests.devices.cuda_kernels import TARGET as CUDA
from tests.harness import assert_close, linear


def model(arrays, quantization):
    *stored, x, bias, _ = arrays
    shapes = [a.shape for a in stored] + [(tirx.Var("m", "int64"), x.shape[-1]), bias.shape]
    params = [
        relax.Var(f"p{i}", relax.TensorType(shape, array.dtype.name))
        for i, (shape, array) in enumerate(zip(shapes, arrays, strict=False))
    ]
    builder = relax.BlockBuilder()
    with builder.function("main", params):
        y = dlight_ext.quantized_linear(params[-2], params[:-2], quantization, bias=params[-1])
        builder.emit_func_output(y)
    return builder.get()


@pytest.mark.parametrize(
    ("quantization", "target", "rule", "tolerance"),
    [
        ("q5f16_planar", CUDA, "CudaMatmul", 1e-3),
        ("q6f16_planar", "adreno", "AdrenoMatmul", 4e-3),
        ("q4f16_autoawq", "adreno", "AdrenoMatmul", 4e-3),
    ],
)
def test_a_model_runs_it_on_our_kernels(quantization, target, rule, tolerance):
    workload, target = linear(quantization, 40, 288, ("m",), "bias"), parse_target(target)
    arrays = workload.arrays(np.random.default_rng(0), 11)
    with target, recorded_decisions() as decisions:
        mod = relax.get_default_pipeline(target)(model(arrays, quantization))
    assert [decision.rule for decision in decisions] == [rule]
    device = open_device(target)
    machine = relax.VirtualMachine(device.compile(mod, target), device.tvm_device)
    found = machine["main"](*map(device.tensor, arrays[:-1])).numpy()
    assert_close(found, workload.reference(arrays), tolerance)


@pytest.mark.parametrize(
    ("claimed", "cause"),
    [("q4f16_0", "not the arrays of a q4f16_0"), ("q4f32_1", "needs float32 activations")],
)
def test_arrays_of_another_format_are_refused(claimed, cause):
    arrays = linear("q4f16_1", 40, 288, ("m",), "bias").arrays(np.random.default_rng(0), 1)
    with pytest.raises(InputError, match=cause):
        model(arrays, claimed)
