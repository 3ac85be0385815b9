"""The generators of MLC-LLM's expert matmuls. Their file needs only TVM, and is read alone."""

import functools
import importlib.util
import sys
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType, SimpleNamespace

from tvm import tirx

from dlight_ext.environment.mlc_source import find_package


@dataclass(frozen=True)
class ExpertsForm:
    """What a generator is told. Without `bits`, the weights are stored in `dtype`."""

    experts: int
    n: int
    k: int
    dtype: str
    bits: int | None = None
    group_size: int = 0
    word_dtype: str = "uint32"
    index_dtype: str = "int32"


def generators_file() -> Path:
    """Of the MLC-LLM that is running, or else of the one that can be found."""
    running = getattr(sys.modules.get("mlc_llm"), "__file__", None)
    return (Path(running).parent if running else find_package()) / "op" / "moe_matmul.py"


def generate(form: ExpertsForm, file: Path, active: int | None = None) -> tirx.PrimFunc:
    """For rows that are sorted by expert, or else for one token and its `active` experts."""
    generators, (experts, n, k) = _load(file), (form.experts, form.n, form.k)
    x = _tensor(form.dtype, 1, k)
    indices = _tensor("int32", 1, active) if active else _tensor(form.index_dtype, experts + 1)
    if form.bits is None:
        plain = generators.gemv if active else generators.group_gemm
        return plain(x, _tensor(form.dtype, experts, n, k), indices)
    groups, per_word = -(-k // form.group_size), int(form.word_dtype[4:]) // form.bits
    words = _tensor(form.word_dtype, experts, n, form.group_size // per_word * groups)
    arguments = x, words, _tensor(form.dtype, experts, n, groups), indices, f"int{form.bits}"
    if active:
        return generators.dequantize_gemv(*arguments, form.group_size)
    return generators.dequantize_group_gemm(*arguments, form.index_dtype, form.group_size)


@functools.cache
def _load(file: Path) -> ModuleType:
    """A copy of our own, whose operators return their function in place of calling it."""
    spec = importlib.util.spec_from_file_location("dlight_ext_moe_matmul", file)
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    operators = SimpleNamespace(tensor_ir_op=lambda func, *_, **__: func, pad=lambda it, *_: it)
    vars(module).update(op=operators, Tensor=SimpleNamespace(placeholder=lambda *_: None))
    return module


def _tensor(dtype: str, *shape: int) -> SimpleNamespace:
    return SimpleNamespace(shape=list(shape), dtype=dtype)
