"""Runs our rules inside MLC-LLM's own pipeline, without importing or editing MLC-LLM.

Its low-batch pass schedules every linear with a dynamic row count before Dlight's rules see it, so
ours must come before that pass. The pipeline is a `Sequential` built inside a function. Two
patches reach it: `get_pipeline` notes that this pipeline is being built or run, and meanwhile a
`Sequential` that is given the low-batch pass gets `ApplyRules` in front of it.
"""

import functools
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

import tvm
from tvm import relax
from tvm.ir.transform import Pass, PassContext, Sequential, module_pass

from dlight_ext.options import Options

PIPELINE = "mlc_llm"
LOW_BATCH_PASS = "LowBatchGemvSpecialize"

logger = logging.getLogger(__name__)


@dataclass
class _Search:
    found: bool = False


_search: ContextVar[_Search | None] = ContextVar("dlight_ext_mlc_search", default=None)
_originals: list[tuple[Any, str, Callable[..., Any]]] = []


def install() -> None:
    if _originals:
        return
    for owner, name, wrap in (
        (relax, "get_pipeline", _searching_get_pipeline),
        (relax.pipeline, "get_pipeline", _searching_get_pipeline),
        (Sequential, "__init__", _inserting_init),
    ):
        original = getattr(owner, name)
        _originals.append((owner, name, original))
        setattr(owner, name, functools.wraps(original)(wrap(original)))


def uninstall() -> None:
    while _originals:
        setattr(*_originals.pop())


@contextmanager
def _searching(search: _Search) -> Iterator[None]:
    token = _search.set(search)
    try:
        yield
    finally:
        _search.reset(token)


def _searching_get_pipeline(original: Callable[..., Pass]) -> Callable[..., Pass]:
    def get_pipeline(name: str = "zero", **kwargs: Any) -> Pass:
        if name != PIPELINE:
            return original(name, **kwargs)
        search = _Search()
        with _searching(search):
            pipeline = original(name, **kwargs)

        @module_pass(opt_level=0, name="MLCPipelineWithDlightExt")
        def with_rules(mod: tvm.IRModule, _: PassContext) -> tvm.IRModule:
            with _searching(search):
                mod = pipeline(mod)
            if not search.found and Options.current().enabled:
                logger.warning(
                    "dlight_ext: MLC-LLM's pipeline has no %s pass to run before, so this build "
                    "uses none of the rules. MLC-LLM's commit 79d603f0 is known to work; "
                    "DLIGHT_EXT=0 silences this warning.",
                    LOW_BATCH_PASS,
                )
            return mod

        return with_rules

    return get_pipeline


def _inserting_init(original: Callable[..., None]) -> Callable[..., None]:
    def init(self: Sequential, passes: Any = None, *args: Any, **kwargs: Any) -> None:
        search = _search.get()
        if search is not None and isinstance(passes, list | tuple):
            names = [step.info.name if isinstance(step, Pass) else None for step in passes]
            if LOW_BATCH_PASS in names:
                # Imported late: it brings in Dlight, which `import tvm` should not pay for.
                from dlight_ext.pipeline.apply import ApplyRules

                place = names.index(LOW_BATCH_PASS)
                passes = [*passes[:place], ApplyRules(), *passes[place:]]
                search.found = True
        original(self, passes, *args, **kwargs)

    return init
