"""Runs one kernel on Adreno's stand-in, scheduled by stock unless it is scheduled already."""

import numpy as np
import tvm

from dlight_ext.devices import guarded_memory, open_device
from dlight_ext.pipeline.apply import ApplyStock
from dlight_ext.targets import parse_target

TARGET = parse_target("adreno")


def run(func, *arguments):
    """The tensors after the call. The build refuses host code that touches the device's memory."""
    device = open_device(TARGET)
    with TARGET:
        mod = ApplyStock()(tvm.IRModule({"main": func.with_attr("global_symbol", "main")}))
    library = device.compile(mod, TARGET)
    with guarded_memory():
        values = [device.tensor(a) if isinstance(a, np.ndarray) else a for a in arguments]
        library["main"](*values)
        device.sync()
        return [value.numpy() for value in values if not isinstance(value, int)]
