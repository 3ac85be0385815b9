"""Lets a system library, which is what Android links, have kernels that take an address.

To prefix the functions' names, TVM 0.27 rewrites every body, and raises on any call that gives a
pointer. A body that calls no function has nothing to rename, so it waits outside the module.
"""

from collections.abc import Callable

from tvm.ir import GlobalVar

from dlight_ext import tir
from dlight_ext.tir import IRModule, tirx


def attach_symbols(attach: Callable[[IRModule], IRModule], mod: IRModule) -> IRModule:
    """What `attach`, TVM's AttachGlobalSymbol, would give."""
    prefix = mod.attrs.get("system_lib_prefix")
    if not prefix:
        return attach(mod)
    bodies = {
        name.name_hint: func.body
        for name, func in mod.functions_items()
        if isinstance(func, tirx.PrimFunc) and not tir.find(func.body, GlobalVar)
    }
    mod = mod.clone()
    for name in bodies:
        mod[name] = mod[name].with_body(tirx.Evaluate(0))
    mod = attach(mod)
    names = {name.name_hint for name in mod.get_global_vars()}
    for old, body in bodies.items():
        # A function whose symbol had the prefix already keeps its name.
        name = prefix + old if prefix + old in names else old
        mod[name] = mod[name].with_body(body)
    return mod
