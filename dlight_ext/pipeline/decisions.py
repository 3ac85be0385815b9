"""What became of each function in a compile, and who is told."""

import logging
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from dlight_ext.decision import Decision

logger = logging.getLogger("dlight_ext")
if logger.level == logging.NOTSET:
    logger.setLevel(logging.INFO)


_recorders: ContextVar[tuple[list[Decision], ...]] = ContextVar("dlight_ext_recorders", default=())


@contextmanager
def recorded_decisions() -> Iterator[list[Decision]]:
    """Collect the decisions of every ApplyRules that runs in the block, in place of its log."""
    decisions: list[Decision] = []
    token = _recorders.set((*_recorders.get(), decisions))
    try:
        yield decisions
    finally:
        _recorders.reset(token)


def publish(decisions: Sequence[Decision], announce: bool) -> None:
    for recorder in _recorders.get():
        recorder.extend(decisions)
    if not announce or _recorders.get():
        return
    taken = sum(decision.rule is not None for decision in decisions)
    line = f"dlight_ext took {taken} of {len(decisions)} TIR functions"
    if logger.hasHandlers():
        logger.info(line)
    elif logger.isEnabledFor(logging.INFO):
        # A program that never set logging up would show warnings only.
        print(line, file=sys.stderr)
