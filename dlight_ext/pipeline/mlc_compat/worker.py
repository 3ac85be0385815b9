"""A child process for work that imports MLC-LLM, so that the caller's TVM stays as it was."""

import logging
import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from logging.handlers import BufferingHandler
from typing import Any, TypeVar

from dlight_ext.errors import DlightExtError
from dlight_ext.pipeline.mlc_compat.failures import describe_failure, wants_backtrace
from dlight_ext.pipeline.mlc_compat.source import find_package

Result = TypeVar("Result")

logger = logging.getLogger("dlight_ext")


class Worker:
    """Calls module-level functions in one child, which is replaced if it dies.

    Our warnings are logged here. The hundreds that TVM prints show only with TVM_BACKTRACE=1.
    """

    def __init__(self) -> None:
        find_package()
        self._child: subprocess.Popen[bytes] | None = None
        self._printed = tempfile.TemporaryFile()  # noqa: SIM115  (closed by __exit__)

    def __enter__(self) -> "Worker":
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()
        self._printed.close()

    def call(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """Return `function(*arguments)`. Whatever goes wrong arrives as a DlightExtError."""
        child = self._child = self._child or self._start()
        assert child.stdin and child.stdout
        self._printed.seek(0)
        self._printed.truncate()
        try:
            pickle.dump((function, arguments), child.stdin)
            child.stdin.flush()
            result, error, warnings = pickle.load(child.stdout)
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            status = child.wait()
            self._stop()
            raise DlightExtError(self._obituary(status)) from None
        for warning in warnings:
            logger.warning("%s", warning)
        if error is not None:
            raise error
        return result

    def _start(self) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(
            # -P: a folder named mlc_llm or tvm in the working directory must not be imported.
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if wants_backtrace() else self._printed,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )

    def _obituary(self, status: int) -> str:
        if status < 0:
            return f"MLC-LLM's process was killed by signal {-status} (TVM_BACKTRACE=1 shows more)"
        self._printed.seek(0)
        last_words = self._printed.read().decode(errors="replace").strip().splitlines()[-1:]
        return ": ".join([f"MLC-LLM's process ended with status {status}", *last_words])

    def _stop(self) -> None:
        child, self._child = self._child, None
        if child is not None:
            with suppress(BrokenPipeError), child:
                child.kill()


def _serve() -> None:
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    # MLC-LLM prints its arguments, which must not mix with the replies.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    log = BufferingHandler(capacity=sys.maxsize)
    log.setLevel(logging.WARNING)
    logger.addHandler(log)
    logger.propagate = False
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        result, error = _answer(*pickle.load(sys.stdin.buffer))
        pickle.dump((result, error, [record.getMessage() for record in log.buffer]), replies)
        replies.flush()
        log.flush()


def _answer(function: Callable[..., Any], arguments: tuple) -> tuple[Any, DlightExtError | None]:
    from dlight_ext.pipeline.mlc_compat.adapt import import_mlc_llm

    try:
        import_mlc_llm()
        return function(*arguments), None
    except DlightExtError as error:
        return None, error
    except Exception as error:
        if wants_backtrace():
            sys.excepthook(type(error), error, error.__traceback__)
        return None, DlightExtError(describe_failure(error))


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        _serve()
