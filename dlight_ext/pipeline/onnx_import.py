"""`from_onnx`, which imports onnx only when it is called."""

from collections.abc import Mapping, Sequence
from typing import Any

from tvm import IRModule

from dlight_ext.errors import InputError


def from_onnx(model: Any, shapes: Mapping[str, Sequence[int]] | None = None) -> IRModule:
    """An `onnx.ModelProto` in Relax, with constant weights. `shapes` fixes inputs' by name."""
    from dlight_ext.pipeline.onnx_operators import Importer

    opsets = [it.version for it in model.opset_import if it.domain in ("", "ai.onnx")]
    if not opsets:
        raise InputError("it is not an ONNX model: it names no version of ONNX's operators")
    fixed = {name: list(shape) for name, shape in (shapes or {}).items()}
    if unknown := fixed.keys() - {it.name for it in model.graph.input}:
        raise InputError(f"the model has no input named {min(unknown)!r}")
    return Importer(fixed, {}).from_onnx(model.graph, opsets[0])
