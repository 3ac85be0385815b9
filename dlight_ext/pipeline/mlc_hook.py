"""Runs our rules inside MLC-LLM's own pipeline, without importing or editing MLC-LLM.

Its low-batch pass schedules every linear with a dynamic row count before Dlight's rules see it, so
ours must come before that pass. The pipeline is a `Sequential` built inside a function, so a
`Sequential` that is given the low-batch pass gets `ApplyRules` in front of it. A second patch, on
`get_pipeline`, warns when one of MLC-LLM's pipelines has run without that happening.

TVM is imported late, because importing it calls `install`.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from dlight_ext.options import Options
from dlight_ext.pipeline.patches import Function, Patches

LOW_BATCH_PASS = "LowBatchGemvSpecialize"
OUR_PASS = "DlightExtApplyRules"
_MLC_LLM = "mlc_llm"  # The name of its package, and of its pipeline.

logger = logging.getLogger("dlight_ext")


@dataclass
class _Search:
    found: bool = False


_search: ContextVar[_Search | None] = ContextVar("dlight_ext_mlc_search", default=None)
_patches = Patches()


def install() -> None:
    import tvm
    from tvm import relax

    if _patches:
        return
    _patches.wrap(tvm.transform.Sequential, "__init__", _inserting_rules)
    for owner in (relax, relax.pipeline):
        _patches.wrap(owner, "get_pipeline", _warning_without_rules)


def uninstall() -> None:
    _patches.undo()


def _inserting_rules(original: Function) -> Function:
    from tvm.ir.transform import Pass

    def init(self: Pass, passes: Any = None, *args: Any, **kwargs: Any) -> None:
        steps = passes if isinstance(passes, list | tuple) else ()
        names = [step.info.name if isinstance(step, Pass) else None for step in steps]
        if LOW_BATCH_PASS in names:
            place = names.index(LOW_BATCH_PASS)
            if OUR_PASS not in names[:place]:
                from dlight_ext.pipeline.apply import ApplyRules

                passes = [*steps[:place], ApplyRules(), *steps[place:]]
        if (search := _search.get()) and (LOW_BATCH_PASS in names or OUR_PASS in names):
            search.found = True
        original(self, passes, *args, **kwargs)

    return init


def _warning_without_rules(original: Function) -> Function:
    from tvm.ir.transform import module_pass

    def get_pipeline(name: str = "zero", **kwargs: Any) -> Any:
        if not _is_mlc_llms(name):
            return original(name, **kwargs)
        search = _Search()
        with _searching(search):
            pipeline = original(name, **kwargs)

        @module_pass(opt_level=0, name="DlightExtWatchedPipeline")
        def watched(mod: Any, _: Any) -> Any:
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

        return watched

    return get_pipeline


def _is_mlc_llms(pipeline_name: str) -> bool:
    from tvm.relax.pipeline import PIPELINE_MAP

    home = getattr(PIPELINE_MAP.get(pipeline_name), "__module__", None) or ""
    return _MLC_LLM in (pipeline_name, home.partition(".")[0])


@contextmanager
def _searching(search: _Search) -> Iterator[None]:
    token = _search.set(search)
    try:
        yield
    finally:
        _search.reset(token)
