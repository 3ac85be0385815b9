"""The passes by whose names we find our place in a pipeline."""

from collections.abc import Sequence
from typing import Any

OUR_PASS = "DlightExtApplyRules"
STOCK_PASS = "ApplyDefaultSchedule"
LOW_BATCH_PASS = "LowBatchGemvSpecialize"  # MLC-LLM's
ADD_NORM_PASS = "FuseAddRMSNorm"  # MLC-LLM's
TRITON_PASS = "DispatchTritonKernel"  # MLC-LLM's


def scheduling_position(passes: Sequence[Any]) -> int:
    """The number of passes that run before any function is scheduled."""
    names = [step.info.name for step in passes]
    return next((i for i, name in enumerate(names) if name in (OUR_PASS, STOCK_PASS)), len(names))
