"""Schedule rules for TVM's Dlight: faster LLM prefill and small-batch decoding."""

import importlib
from typing import Any

__version__ = "0.2.0"

# Resolved on first use: `import tvm` imports this package, so it must be cheap and must not
# import TVM in turn.
_HOMES = {
    "ApplyRules": "pipeline.apply",
    "Decision": "decision",
    "DlightExtError": "errors",
    "FuseAttention": "pipeline.apply",
    "FuseLayers": "pipeline.apply",
    "FuseLinears": "pipeline.apply",
    "Options": "options",
    "configure": "options",
    "explain": "pipeline.explain",
    "from_onnx": "pipeline.onnx_import",
    "quantized_linear": "workloads.linear_op",
    "run": "measure.execute",
}
_MODULES = ("ops", "rules", "tpu")
__all__ = [*_HOMES, *_MODULES]


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return importlib.import_module(f"{__name__}.{name}")
    if name in _HOMES:
        return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
