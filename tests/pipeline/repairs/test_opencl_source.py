import re

import numpy as np
import tvm
import tvm_ffi
from tvm import te, tirx

import dlight_ext
from dlight_ext.devices import open_device
from dlight_ext.pipeline.apply import ApplyStock
from dlight_ext.targets import parse_target

ADRENO = parse_target("adreno")


def additions(count):
    def adding(number):
        x = te.placeholder((8,), "float32")
        func = te.create_prim_func([x, te.compute((8,), lambda i: x[i] + number)])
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
        assert ours[name] == re.sub(rf"__kernel void (?!{name}\()[^{{;]*;\n", "", source) != source

    device = open_device(ADRENO)
    x, y = (device.tensor(np.zeros(8, np.float32)) for _ in range(2))
    device.compile(mod, ADRENO)["add17"](x, y)
    assert (y.numpy() == 17).all()
