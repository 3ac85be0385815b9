"""Runs our rules inside MLC-LLM's own pipeline, without importing or editing MLC-LLM.

Its low-batch pass schedules every linear with a dynamic row count before Dlight's rules see it, so
ours must come before that pass. The pipeline is a `Sequential` built inside a function. So while
that function runs, a `Sequential` that is given the low-batch pass gets `FuseLayers` and
`ApplyRules` in front of it, and our preparations before the passes that they forestall.

TVM is imported late, because importing it imports this.
"""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from dlight_ext.pipeline.patches import Function, Patches, pass_around
from dlight_ext.pipeline.positions import ADD_NORM_PASS, LOW_BATCH_PASS, OUR_PASS, TRITON_PASS

_MLC_LLM = "mlc_llm"  # The name of its package, and of its pipeline.

logger = logging.getLogger("dlight_ext")


def is_mlc_llms(name: str = "zero", **_: Any) -> bool:
    from tvm.relax.pipeline import PIPELINE_MAP

    home = getattr(PIPELINE_MAP.get(name), "__module__", None) or ""
    return _MLC_LLM in (name, home.partition(".")[0])


def with_rules(get_pipeline: Function, name: str, **kwargs: Any) -> Any:
    seen: set[str] = set()

    def run(pipeline: Any, mod: Any) -> Any:
        with _inserting_rules(seen):
            mod = pipeline(mod)
        if seen.isdisjoint((LOW_BATCH_PASS, OUR_PASS)):
            logger.warning(
                "dlight_ext: MLC-LLM's pipeline has no %s pass to run before, so this build "
                "uses none of the rules. MLC-LLM's commit 79d603f0 is known to work; "
                "DLIGHT_EXT=0 silences this warning.",
                LOW_BATCH_PASS,
            )
        return mod

    with _inserting_rules(seen):
        return pass_around(get_pipeline(name, **kwargs), run)


@contextmanager
def _inserting_rules(seen: set[str]) -> Iterator[None]:
    """For the sequences that this thread makes in the block. Their passes' names go to `seen`."""
    from tvm.ir.transform import Sequential

    from dlight_ext.pipeline.apply import ApplyRules, FuseLayers, PrepareFloat8, PrepareLayers

    thread = threading.get_ident()

    def wrapper(original: Function) -> Function:
        def init(self: Any, passes: Any = None, *args: Any, **kwargs: Any) -> None:
            is_ours = isinstance(passes, list | tuple) and threading.get_ident() == thread
            names = [step.info.name for step in passes] if is_ours else []
            seen.update(names)
            if LOW_BATCH_PASS in names and OUR_PASS not in names:
                ours: dict[str, list[Any]] = {
                    TRITON_PASS: [PrepareFloat8()],
                    ADD_NORM_PASS: [PrepareLayers()],
                    LOW_BATCH_PASS: [FuseLayers(), ApplyRules()],
                }
                passes = [it for step in passes for it in (*ours.pop(step.info.name, []), step)]
            original(self, passes, *args, **kwargs)

        return init

    with Patches() as patches:
        patches.wrap(Sequential, "__init__", wrapper)
        yield
