import re

import numpy as np
import pytest
import tvm
import tvm_ffi
from tvm import te, tirx

import dlight_ext
from dlight_ext.devices import open_device
from dlight_ext.pipeline.apply import ApplyStock
from dlight_ext.targets import parse_target
from tests.harness import Kernel, linear, schedule

ADRENO = parse_target("adreno")


def additions(count, first=0):
    def adding(number):
        x = te.placeholder((8,), "float32")
        func = te.create_prim_func([x, te.compute((8,), lambda i: x[i] + (first + number))])
        return func.with_attr("global_symbol", f"add{number}")

    with ADRENO:
        return ApplyStock()(tvm.IRModule({f"add{it}": adding(it) for it in range(count)}))


def kernels_of(mod):
    (module,) = tirx.build(mod, ADRENO).imports
    return dict(it.split("\n", 1) for it in module.inspect_source().split("// Function: ")[1:])


def test_a_large_module_has_tvm_s_kernels_without_each_other_s_declarations():
    mod = additions(25)
    tvm.register_global_func("tvm_callback_opencl_postproc", lambda source, _: source + "// mine")
    try:
        ours = kernels_of(mod)
        with dlight_ext.configure(enabled=False):
            theirs = kernels_of(mod)
    finally:
        tvm_ffi.remove_global_func("tvm_callback_opencl_postproc")
    assert ours.keys() == theirs.keys() and len(ours) == 25
    for name, source in theirs.items():
        alone = re.sub(rf"__kernel void (?!{name}\()[^{{;]*;\n", "", source)
        assert ours[name] == alone != source

    device = open_device(ADRENO)
    x, y = (device.tensor(np.zeros(8, np.float32)) for _ in range(2))
    device.compile(mod, ADRENO)["add17"](x, y)
    assert (y.numpy() == 17).all()


@pytest.mark.parametrize(("enabled", "found"), [(True, 12582912), (False, 12582910)])
def test_a_constant_keeps_all_its_digits(enabled, found):
    device = open_device(ADRENO)
    x, y = (device.tensor(np.zeros(8, np.float32)) for _ in range(2))
    with dlight_ext.configure(enabled=enabled):
        device.compile(additions(1, 12582912), ADRENO)["add0"](x, y)
    assert (y.numpy() == found).all()


def test_a_kernel_with_a_barrier_states_its_work_group():
    func, _ = schedule(linear("q8f16_1", 128, 128, (33,)).prim_func(), ADRENO)
    size = "__attribute__((reqd_work_group_size(32, 4, 1)))\n__kernel"
    assert size in kernels_of(tvm.IRModule({"main": func}))["main_kernel_1"]


def test_stock_can_gather_bytes_into_a_vector():
    workload = linear("q6f16_executorch", 128, 128)
    Kernel(workload.prim_func(), "adreno", None, enabled=False).check(workload, [12], 5e-3)
