"""Schedule, build and run one PrimFunc on NumPy arrays."""

from typing import Any

import numpy as np
from tvm import IRModule
from tvm.target import Target

from dlight_ext import tir
from dlight_ext.devices import open_device
from dlight_ext.errors import InputError
from dlight_ext.options import Options
from dlight_ext.pipeline.apply import ApplyRules, ApplyStock
from dlight_ext.targets import parse_target
from dlight_ext.tir import tirx


def run(
    func: tirx.PrimFunc, target: str | dict[str, Any] | Target, *arrays: Any, **options: Any
) -> None:
    """Run `func` on arrays in parameter order, filling its outputs in place.

    Stock rules schedule it if ours decline. It runs on a real device if there is one, and
    otherwise on that device's stand-in.
    """
    target = parse_target(target)
    written = _written_parameters(func)
    _check_arguments(func, arrays, written)
    with target:
        mod = IRModule({"main": func.with_attr("global_symbol", "main")})
        mod = ApplyStock(Options.current(**options).enabled)(ApplyRules(**options)(mod))
    with open_device(target) as device, device.explained_errors("the function failed"):
        library = device.compile(mod, target)
        arguments = [device.tensor(a) if isinstance(a, np.ndarray) else a for a in arrays]
        library["main"](*arguments)
        device.sync()
        for position in written:
            arrays[position][...] = arguments[position].numpy()


def _written_parameters(func: tirx.PrimFunc) -> list[int]:
    stored = {store.buffer for store in tir.find(func.body, tir.Store)}
    for block in tir.find(func.body, tir.Block):
        stored.update(region.source for region in block.writes)
    return [position for position, param in enumerate(func.params) if param in stored]


def _check_arguments(func: tirx.PrimFunc, arrays: tuple[Any, ...], written: list[int]) -> None:
    if len(arrays) != len(func.params):
        names = ", ".join(param.name for param in func.params)
        raise InputError(
            f"the function takes {len(func.params)} arrays ({names}), not {len(arrays)}"
        )
    sizes: dict[tir.Var, int] = {}
    for position, (param, array) in enumerate(zip(func.params, arrays, strict=True)):
        if not tirx.is_buffer_var(param):
            continue
        if not isinstance(array, np.ndarray):
            raise InputError(f"{param.name} must be a NumPy array, not {type(array).__name__}")
        if array.dtype.name != str(param.dtype):
            raise InputError(f"{param.name} must be {param.dtype}, not {array.dtype}")
        expected = [
            sizes.setdefault(extent, size) if isinstance(extent, tir.Var) else tir.constant(extent)
            for extent, size in zip(param.shape, array.shape, strict=False)
        ]
        agrees = all(
            want in (None, size) for want, size in zip(expected, array.shape, strict=False)
        )
        if array.ndim != len(param.shape) or not agrees:
            shape = ", ".join(str(sizes.get(extent, tir.spell(extent))) for extent in param.shape)
            raise InputError(f"{param.name} must have shape ({shape}), not {array.shape}")
        if position in written and not array.flags.writeable:
            raise InputError(f"{param.name} is an output, but its array is read-only")
