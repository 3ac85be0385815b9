"""OpenCL source that a phone can build. Nothing reads it before then, so a fault would ship."""

import importlib
from typing import Any

import tvm
from tvm import tirx
from tvm.target import Target

from dlight_ext import tir
from dlight_ext.mlc.adaptations import replaces
from dlight_ext.mlc.platforms import platform_of
from dlight_ext.pipeline.patches import Function


def keep_declarations_out_of_stores() -> None:
    """TVM prints a `Let` in a vector store's index as a declaration, in the middle of the call.

    A division by a size that is not known until run time has one, as in a batched matmul.
    """

    @replaces(importlib.import_module("tvm.tirx.build"), "codegen_build")
    def generate(original: Function, mod: tvm.IRModule, target: Target) -> Any:
        if platform_of(target).misprints_lets:
            mod = mod.clone()
            for name, func in mod.functions_items():
                mod[name] = func.with_body(tir.rewrite(func.body, tirx.BufferStore, _inlined))
        return original(mod, target)


def _inlined(store: tirx.BufferStore) -> tirx.BufferStore:
    if not any(isinstance(i, tirx.Ramp) and tir.find(i, tirx.Let) for i in store.indices):
        return store
    indices = [
        tir.rewrite(index, tirx.Let, lambda let: tir.substitute(let.body, {let.var: let.value}))
        for index in store.indices
    ]
    return tirx.BufferStore(store.buffer, store.value, indices)
