"""What became of each function in a compile, and who is told."""

import logging
import math
import sys
from collections.abc import Callable, Iterator, Sequence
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


def publish(
    decisions: Sequence[Decision], is_news: bool, share: Callable[[], float | None] = lambda: None
) -> None:
    """`share` is that of the multiply-adds, which is worked out only for the log."""
    for recorder in _recorders.get():
        recorder.extend(decisions)
    if not is_news or _recorders.get():
        return
    taken = sum(decision.rule is not None for decision in decisions)
    line = f"dlight_ext took {taken} of {len(decisions)} TIR functions"
    if (of_macs := share()) is not None:
        line += f", with {percent(of_macs)} of the multiply-adds"
    announce(line)


def announce(line: str) -> None:
    if logger.hasHandlers():
        logger.info(line)
    elif logger.isEnabledFor(logging.INFO):
        # A program that never set logging up would show warnings only.
        print(line, file=sys.stderr)


def percent(share: float) -> str:
    """Rounded down, so that 100% is all."""
    return f"{math.floor(share * 1000) / 10:.1f}%"
